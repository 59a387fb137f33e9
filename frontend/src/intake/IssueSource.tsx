import { CircleDot, X } from "lucide-react";
import { useState } from "react";
import { type Issue, type Tracker, trackerValues } from "../api/generated";
import { blankDraft, type DraftForm } from "../draft/form";
import { Button } from "../ui";
import { IssueChip, trackerNames } from "./IssueChip";
import { IssuePicker } from "./IssuePicker";

/** IssueSource fills a draft from an issue, and then shows which one that was. */
export function IssueSource({ form: { project, draft, change, preview } }: { form: DraftForm }) {
  const [tracker, setTracker] = useState<Tracker>();
  const [taken, setTaken] = useState<string[]>([]);
  const pick = ({ ref, title, body, labels, priority, tickets }: Issue) => {
    setTaken(tickets);
    setTracker(undefined);
    // What was typed already is kept.
    change({
      issue: ref,
      title: draft.title.trim() || title,
      body: [draft.body.trim(), body].filter(Boolean).join("\n\n"),
      labels: [...(draft.labels ?? []), ...labels],
      priority: draft.priority === blankDraft.priority ? priority : draft.priority,
    });
  };
  if (!draft.issue && !preview.data?.intake) return null;
  return (
    <div className="flex min-h-6 flex-wrap items-center gap-2">
      {draft.issue ? (
        <>
          <IssueChip issue={draft.issue} />
          <span className="flex-1 text-sm text-dim">Anyone may have written this text. Read it before you start.</span>
          <Button
            size="sm"
            tip="Carry the seed text as this draft's spec."
            disabled={draft.spec ? "It carries a spec already." : !draft.body.trim() && "The issue has no text."}
            onClick={() => change({ spec: draft.body, body: "" })}
          >
            Use as requirement
          </Button>
          <Button
            variant="ghost"
            size="sm"
            icon={X}
            label="Unlink the issue"
            tip="Its text stays."
            onClick={() => change({ issue: null })}
          />
        </>
      ) : (
        trackerValues.map((value) => (
          <Button key={value} size="sm" icon={CircleDot} onClick={() => setTracker(value)}>
            Start from {trackerNames[value]} issue
          </Button>
        ))
      )}
      {draft.issue && taken.length > 0 && (
        <p role="status" className="w-full rounded-lg bg-you-bg px-3 py-2 text-you">
          {draft.issue.key} is on the board already, as {taken.join(", ")}.
        </p>
      )}
      {tracker && (
        <IssuePicker project={project} tracker={tracker} onPick={pick} onClose={() => setTracker(undefined)} />
      )}
    </div>
  );
}
