import type { BoardRequest } from "../api/generated";
import { createStore } from "../ui/store";

// Filters are not remembered, so that a relaunch never hides a card.
const requests = createStore<Record<string, BoardRequest>>({});

/** boardRequest is a project's board as the user has narrowed it. */
export const boardRequest = (project: string) => requests.get()[project] ?? { project, filter: "", archived: false };

export function useBoardRequest(project: string): BoardRequest {
  requests.use();
  return boardRequest(project);
}

export function narrow(project: string, change: Omit<BoardRequest, "project">) {
  requests.set({ ...requests.get(), [project]: { ...boardRequest(project), ...change } });
}
