import { useRemembered } from "../api";
import type { SetupDraft } from "../api/generated";
import type { Edit } from "../planning/edit/DocumentEditor";
import { createStore } from "../ui/store";

/** useSetupEdit holds the one unsaved edit of a project's plan, wherever it was begun. */
export const useSetupEdit = (project: string) =>
  useRemembered<Edit<SetupDraft> | undefined>(`edit:${project}:setup`, undefined);

/** opened names the project whose plan's editor is open, so that a stop's button can open it. */
export const opened = createStore<string | undefined>(undefined);

export const SAVE_FIRST = "Save or discard your edit of the setup plan first.";
