import { call, useCall, useRemembered } from "../api";
import { type Draft, ticketKindValues } from "../api/generated";
import { useSettled } from "../workspace/useSettled";

export const blankDraft: Draft = {
  title: "",
  body: "",
  spec: "",
  on_release: "complete",
  guidance: "",
  kind: ticketKindValues.find((kind: string) => kind === "auto") ?? "chore",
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
  const settled = useSettled(changes);
  const preview = useCall("PreviewDraft", { project, draft: { ...saved, ...settled, title: "" } }, { keep: true });

  /** A function is given the draft as it is by then, for changes that arrive late. */
  const change = (next: Partial<Draft> | ((now: Draft) => Partial<Draft>)) =>
    setChanges((now) => ({ ...now, ...(typeof next === "function" ? next({ ...saved, ...now }) : next) }));

  /** override sets one setting for this draft, once the backend has accepted it. An empty value unsets it. */
  const override = async (key: string, value: string) => {
    const applied = ({ overrides }: Draft) => {
      const { [key]: _, ...others } = overrides ?? {};
      return { overrides: value ? { ...others, [key]: value } : others };
    };
    if (value) await call("PreviewDraft", { project, draft: { ...draft, ...applied(draft) } });
    change(applied);
  };

  return { project, draft, preview, change, override, changed: Boolean(changes), forget: () => setChanges(undefined) };
}

export type DraftForm = ReturnType<typeof useDraftForm>;
