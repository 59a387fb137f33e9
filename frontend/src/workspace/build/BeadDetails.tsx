import type { Bead, Cause, Note, Ticket } from "../../api/generated";
import { BeadPlan } from "../../planning/papers/BlueprintView";
import { Ago, code, Document, Markdown, Rows, Section } from "../../ui";
import { Openers } from "../Openers";

export const causes: Record<Cause, string> = {
  planned: "Planned",
  test_fix: "Mends a red test",
  requested: "At your request",
  review_fix: "Mends what the review found",
  qa_fix: "Mends what failed Manual QA",
  ci_fix: "Mends the red CI",
  comment_fix: "Answers the reviewers",
  base_update: "Updates from the base",
  redo: "Meets revised criteria",
  revert: "Takes a bead out",
  new_criterion: "Meets a new criterion",
  commit_fix: "Mends what the hooks refused",
  handed_back: "Your own edits",
  tool_edits: "Edits that hooks or checks made",
};

export function BeadDetails({ ticket, bead }: { ticket: Ticket; bead: Bead }) {
  const { id, title, cause = "planned", worktree } = bead;
  const task = bead.description || ticket.draft.body;
  return (
    <Document>
      <Section title="Task">
        <div className="box space-y-2">
          <p className="font-medium wrap-anywhere">
            {title} {cause !== "planned" && <span className="tag ml-1 font-normal">{causes[cause]}</span>}
          </p>
          {task && <Markdown>{task}</Markdown>}
        </div>
      </Section>
      {worktree && (
        <Section title="Worktree">
          <div className="box flex items-center py-1 pr-1">
            <span className="min-w-0 flex-1 pr-2">{code(worktree)}</span>
            <Openers ticketKey={ticket.key} bead={id} />
          </div>
        </Section>
      )}
      <BeadPlan bead={bead} criteria={ticket.criteria} />
      <Notes title="Failed attempts" notes={bead.failure_notes} />
      <Notes title="Your notes" notes={bead.user_notes} />
      <Notes title="Commit failures" notes={bead.commit_notes} />
    </Document>
  );
}

function Notes({ title, notes }: { title: string; notes: Note[] }) {
  if (notes.length === 0) return null;
  return (
    <Section title={title}>
      <Rows of={notes}>
        {({ text, at }) => (
          <>
            <span className="float-right ml-3 text-sm text-dim">
              <Ago time={at} />
            </span>
            <p className="whitespace-pre-wrap">{text}</p>
          </>
        )}
      </Rows>
    </Section>
  );
}
