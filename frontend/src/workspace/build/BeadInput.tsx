import { MessageSquareDashed } from "lucide-react";
import { useCall } from "../../api";
import type { Run } from "../../api/generated";
import { code, Document, Empty, ReadState, Section } from "../../ui";
import { useRunPicker } from "../log/RunLog";

const none = (
  <Empty icon={MessageSquareDashed} title="No prompt yet">
    What an agent is told appears here, word for word.
  </Empty>
);

/** BeadInput is all that an agent was told in one of a bead's runs. */
export function BeadInput({ ticketKey, runs }: { ticketKey: string; runs: Run[] }) {
  const { run, picker } = useRunPicker(runs.filter(({ seat }) => seat));
  if (!run) return none;
  return (
    <>
      {picker && <div className="flex shrink-0 border-b px-4 py-2">{picker}</div>}
      <Prompts key={run.id} ticketKey={ticketKey} run={run.id} />
    </>
  );
}

function Prompts({ ticketKey: key, run }: { ticketKey: string; run: number }) {
  const read = useCall("Log", { key, run, kinds: ["prompt"], after: 0 });
  const { data } = read;
  if (!data) return <ReadState of={read} what="the prompts" />;
  if (data.entries.length === 0) return none;
  return (
    <Document>
      {data.entries.map(({ offset, text }, at) => (
        <Section key={offset} title={at === 0 ? "Prompt" : `Follow-up ${at}`}>
          <p className="box">{code(text)}</p>
        </Section>
      ))}
      {data.has_later && <p className="text-dim">The Log tab has the later prompts.</p>}
    </Document>
  );
}
