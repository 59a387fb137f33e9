import clsx from "clsx";
import { CircleDashed, Pencil } from "lucide-react";
import { useState } from "react";
import { useCall } from "../api";
import type { Stage, Station, Ticket, Topic } from "../api/generated";
import { Revised } from "../course/Revised";
import { Button, Chip, capital, count, Document, Empty, Pane, ReadState, TabbedPane } from "../ui";
import { runsOf } from "../workspace/log/RunLog";
import { Council } from "./council/Council";
import { Drafts } from "./council/Drafts";
import { Editor } from "./edit/Editor";
import { InterviewView } from "./interview/InterviewView";
import { PaperView } from "./papers/PaperView";
import { Gaps } from "./parts";
import { StageLog } from "./StageLog";
import { Tracks } from "./Tracks";
import { useEdit } from "./unsaved";
import { Versions } from "./Versions";

interface StageViewProps {
  ticket: Ticket;
  station: Station;
  topic: Topic;
}

/** StageView is one planning document, with all that went into it. */
export function StageView(props: StageViewProps) {
  const read = useCall("Stage", { key: props.ticket.key, topic: props.topic });

  if (read.data) return <StageTabs {...props} stage={read.data} />;
  return (
    <Pane title={props.station.title}>
      <ReadState of={read} what={`the ${props.topic}`} />
    </Pane>
  );
}

type Tab = "document" | "council" | "drafts" | "versions" | "log";

function StageTabs({ ticket, station, topic, stage }: StageViewProps & { stage: Stage }) {
  const { current, members, versions } = stage;
  const [picked, setTab] = useState<Tab>();
  const [step, setStep] = useState<string>();
  const [opened, setOpened] = useState(false);
  const [edit] = useEdit(ticket.key, topic);
  const runs = runsOf(ticket, station);
  const editing = Boolean(edit || (opened && current));
  const council = members.length > 1;
  const offered: [Tab, boolean][] = [
    ["document", true],
    ["council", council],
    ["drafts", council && members.some((member) => member.draft)],
    ["versions", versions.length > 0],
    ["log", runs.length > 0],
  ];
  const tabs = offered
    .filter(([, shown]) => shown)
    .map(([value]) => ({ value, label: value === "document" && topic === "interview" ? "Questions" : capital(value) }));
  const underWay = !current && !editing && station.progress === "current";
  const wanted = picked ?? (underWay ? (council ? "council" : "log") : "document");
  const tab = tabs.some(({ value }) => value === wanted) ? wanted : "document";
  // Whatever the user was watching, a stop for this document brings the document back.
  const since = ticket.stop?.topic === topic ? ticket.stop.since : undefined;
  const [seen, setSeen] = useState(since);
  if (since !== seen) {
    setSeen(since);
    if (since) setTab(undefined);
  }
  const showLog = (step: string) => {
    setStep(step);
    setTab("log");
  };
  return (
    <TabbedPane title={station.title} value={tab} onChange={setTab} tabs={tabs}>
      <div className="@container flex min-h-10 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-4 py-1.5">
        {!stage.approved && <Tracks of={stage.tracks} waits={ticket.needs_you} />}
        {current && (
          <div className={clsx("flex items-center justify-between gap-2", stage.approved ? "flex-1" : "ml-auto")}>
            <Chip tone={stage.approved ? "ok" : "plain"}>
              Version {current.number}
              {stage.approved && ", approved"}
            </Chip>
            {tab === "document" && !editing && (
              <Button
                size="sm"
                icon={Pencil}
                aria-label={topic === "interview" ? "Edit YAML" : undefined}
                disabled={stage.locked}
                tip={stage.redoes}
                onClick={() => setOpened(true)}
              >
                {topic === "interview" ? "YAML" : "Edit"}
              </Button>
            )}
          </div>
        )}
      </div>
      {tab === "document" && editing && (
        <Editor
          ticketKey={ticket.key}
          stage={stage}
          onClose={() => setOpened(false)}
          onCompare={() => setTab("versions")}
        />
      )}
      {tab === "document" && !editing && <Current ticket={ticket} stage={stage} underWay={underWay} />}
      {tab === "council" && <Council stage={stage} runs={runs} onLog={showLog} />}
      {tab === "drafts" && <Drafts stage={stage} />}
      {tab === "versions" && <Versions stage={stage} />}
      {tab === "log" && <StageLog ticketKey={ticket.key} runs={runs} step={step} onStep={setStep} />}
    </TabbedPane>
  );
}

function Current({ ticket, stage, underWay }: { ticket: Ticket; stage: Stage; underWay: boolean }) {
  const { current, topic, gaps } = stage;
  if (!current) {
    return (
      <Empty icon={CircleDashed} title={underWay ? ticket.caption : "Not reached"}>
        {underWay ? `The ${topic} appears here as soon as it is written.` : "The ticket has not come to this phase."}
      </Empty>
    );
  }
  return (
    <Document>
      {/* A stop for these gaps lists them itself. */}
      {!(ticket.stop?.gaps && ticket.stop.topic === topic) && (
        <Gaps title={`Coverage finds ${count(gaps.length, "gap")} in this version`} of={gaps} />
      )}
      <Revised changes={stage.revised} />
      {topic === "interview" ? (
        <InterviewView ticket={ticket} stage={stage} />
      ) : (
        <PaperView paper={current} stage={stage} besideStop={ticket.stop?.gate === "unproven"} />
      )}
    </Document>
  );
}
