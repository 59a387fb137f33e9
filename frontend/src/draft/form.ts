import { useRef } from "react";
import { call, recall, useCall, useRemembered } from "../api";
import type { Draft } from "../api/generated";
import { useSettled } from "../ui";

export const blankDraft: Draft = {
  title: "",
  body: "",
  spec: "",
  on_release: "complete",
  guidance: "",
  kind: "auto",
  depth: "auto",
  lane: "loop",
  priority: 3,
  labels: [],
  blocked_by: [],
  parent: "",
  overrides: {},
};

/**
 * useDraftForm holds a draft while it is written. Only the changed fields are kept, across relaunches too,
 * so that they never undo what was changed elsewhere meanwhile.
 */
export function useDraftForm(name: string, project: string, saved: Draft) {
  const [changes, setChanges] = useRemembered<Partial<Draft> | undefined>(name, undefined);
  const draft = { ...saved, ...changes };
  // Choices are previewed at once, and texts when typing pauses.
  const { body, guidance, labels } = { ...saved, ...useSettled(changes) };
  const previewed = { ...draft, title: "", body, guidance, labels };
  const preview = useCall("PreviewDraft", { project, draft: previewed }, { keep: true });

  /** A function is given the draft as it is by then, for changes that arrive late. */
  const change = (next: Partial<Draft> | ((now: Draft) => Partial<Draft>)) =>
    setChanges((now) => ({ ...now, ...(typeof next === "function" ? next({ ...saved, ...now }) : next) }));

  const arriving = useRef(new Set<Promise<void>>());
  /** awaited marks a change that the backend has yet to accept, so that saving waits for it. */
  const awaited = (work: Promise<void>) => {
    arriving.current.add(work);
    return work.finally(() => arriving.current.delete(work));
  };
  const whole = async (): Promise<Draft> => {
    await Promise.all(arriving.current);
    return { ...saved, ...recall<Partial<Draft>>(name, {}) };
  };

  /** override sets one setting for this draft, once the backend has accepted it. An empty value unsets it. */
  const override = async (key: string, value: string) => {
    const applied = ({ overrides }: Draft) => {
      const { [key]: _, ...others } = overrides ?? {};
      return { overrides: value ? { ...others, [key]: value } : others };
    };
    if (!value) return change(applied);
    await awaited(
      call("PreviewDraft", { project, draft: { ...draft, ...applied(draft) } }).then(() => change(applied)),
    );
  };

  const forget = () => setChanges(undefined);
  return { project, draft, preview, changed: Boolean(changes), change, override, awaited, whole, forget };
}

export type DraftForm = ReturnType<typeof useDraftForm>;
