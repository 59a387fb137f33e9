import { useState } from "react";
import type { Blueprint, Criterion, TicketBead } from "../../api/generated";
import { code, count, Facts, Markdown, Rows, Section } from "../../ui";
import { BeadGraph } from "../BeadGraph";
import { Criteria, Prose } from "../parts";

export const graphFrame = "max-h-100 rounded-lg border bg-side";

export const outlineOf = (bead: TicketBead) => (
  <span className="truncate">
    {[bead.fixes && "The fix", bead.criteria.join(", "), count(bead.checks.length, "check")]
      .filter(Boolean)
      .join(" · ")}
  </span>
);

export function BlueprintView({ blueprint, criteria }: { blueprint: Blueprint; criteria: Criterion[] }) {
  const { beads, commit_subject } = blueprint;
  const [picked, setPicked] = useState<number>();
  const bead = beads.find(({ id }) => id === picked) ?? beads[0];
  if (!bead) return null;
  return (
    <>
      {beads.length > 1 && (
        <BeadGraph
          mayStand
          className={graphFrame}
          beads={beads}
          status={outlineOf}
          selected={bead.id}
          onSelect={setPicked}
        />
      )}
      <div className="space-y-1.5">
        <h3 className="text-lg font-semibold wrap-anywhere">
          <span className="mr-2 font-normal text-dim">Bead {bead.id}</span>
          {bead.title}
        </h3>
        <Markdown>{bead.description || "The ticket itself is the bead."}</Markdown>
      </div>
      <BeadPlan bead={bead} criteria={criteria} />
      {commit_subject && (
        <p className="border-t pt-3 text-dim">
          The whole change is committed as <span className="text-ink">{code(commit_subject)}</span>
        </p>
      )}
    </>
  );
}

/** BeadPlan is what a blueprint says of a bead, beyond its description. */
export function BeadPlan({ bead, criteria }: { bead: TicketBead; criteria: Criterion[] }) {
  const served = bead.criteria.map((id) => criteria.find((known) => known.id === id) ?? { id, text: "" });
  const facts = {
    Needs: bead.after.map((id) => `Bead ${id}`).join(", "),
    Files: code(bead.files?.join("\n")),
    Checks: code(bead.checks.join("\n")),
    "No checks": bead.no_checks_reason,
    Labels: bead.labels?.join(", "),
    Fixes: bead.fixes && "The regression test lands with this bead.",
  };
  return (
    <>
      <Prose title="Guidance">{bead.guidance}</Prose>
      {served.length > 0 && (
        <Section title="Serves">
          <Criteria of={served} />
        </Section>
      )}
      {Object.values(facts).some(Boolean) && <Facts of={facts} />}
    </>
  );
}

/** BeadList is a blueprint for a column that is too narrow for its graph. */
export function BeadList({ beads }: { beads: TicketBead[] }) {
  return (
    <Rows of={beads}>
      {({ id, title, description, after, criteria, checks, no_checks_reason }) => (
        <div className="space-y-1">
          <p className="font-medium">
            <span className="key mr-2">{id}</span>
            {title}
          </p>
          <Markdown>{description}</Markdown>
          <p className="text-sm text-dim">
            {[after.length > 0 && `After ${after.join(", ")}`, criteria.join(", ")].filter(Boolean).join(" · ")}
          </p>
          <p className="text-dim">{code(checks.join("\n")) || no_checks_reason}</p>
        </div>
      )}
    </Rows>
  );
}
