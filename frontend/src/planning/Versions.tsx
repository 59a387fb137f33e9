import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Origin, Stage, Version } from "../api/generated";
import { Ago, Chip, count, Document, Segmented } from "../ui";
import { Changes } from "./Changes";
import { PaperView } from "./papers/PaperView";
import { Gaps } from "./parts";

const origins: Record<Origin, string> = {
  drafted: "Drafted",
  refined: "Refined after the vote",
  as_filed: "As you filed it",
  revised: "Revised to close gaps",
  on_request: "Revised at your request",
  edited: "Edited by you",
  progressed: "Answers or questions added",
};

export function Versions({ stage }: { stage: Stage }) {
  return (
    <VersionList
      of={stage.versions}
      heading={({ origin, summary, audit }) => (
        <>
          <span className="min-w-0 flex-1 truncate">
            {origins[origin]} <span className="text-dim">· {summary}</span>
          </span>
          {audit && (
            <Chip tone={audit.gaps.length > 0 ? "attention" : "ok"}>
              {audit.gaps.length > 0 ? count(audit.gaps.length, "gap") : "Covered"}
            </Chip>
          )}
        </>
      )}
    >
      {(version) => <Detail version={version} stage={stage} />}
    </VersionList>
  );
}

interface VersionListProps<V> {
  of: V[];
  heading: (version: V) => ReactNode;
  children: (version: V) => ReactNode;
}

/** VersionList lists a document's versions, newest first, with one of them unfolded. */
export function VersionList<V extends { number: number; at: string }>({ of, heading, children }: VersionListProps<V>) {
  const [open = of.at(-1)?.number, setOpen] = useState<number>();
  return (
    <Document>
      <ol aria-label="Versions" className="space-y-2">
        {of.toReversed().map((version) => {
          const { number, at } = version;
          return (
            <li key={number} className="rounded-lg border bg-card">
              <button
                type="button"
                aria-expanded={number === open}
                className="group flex min-h-10 w-full items-center gap-2 rounded-lg px-3 text-left"
                onClick={() => setOpen(number === open ? 0 : number)}
              >
                <ChevronRight aria-hidden className="text-dim group-aria-expanded:rotate-90" />
                <span className="font-semibold">v{number}</span>
                {heading(version)}
                <span className="text-sm text-dim">
                  <Ago time={at} />
                </span>
              </button>
              {number === open && children(version)}
            </li>
          );
        })}
      </ol>
    </Document>
  );
}

const views = [
  { value: "changes", label: "Changes" },
  { value: "whole", label: "Whole document" },
] as const;

function Detail({ version, stage }: { version: Version; stage: Stage }) {
  const compared = version.diff.some(({ kind }) => kind !== "context") || Boolean(version.changes?.length);
  const [view, setView] = useState<(typeof views)[number]["value"]>(compared ? "changes" : "whole");
  return (
    <div className="space-y-4 border-t p-3">
      <Gaps title="Its audit found" of={version.audit?.gaps ?? version.gaps ?? []} />
      {compared && <Segmented label="View" value={view} options={views} onChange={setView} />}
      {view === "changes" ? <Changes version={version} stage={stage} /> : <PaperView paper={version} stage={stage} />}
    </div>
  );
}
