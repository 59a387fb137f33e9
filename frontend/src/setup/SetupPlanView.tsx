import { useQuery } from "@tanstack/react-query";
import { ClipboardList, Pencil } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { queryOf } from "../api";
import type { SetupPlan, SetupVersion } from "../api/generated";
import { FoldedDiff } from "../planning/Changes";
import { VersionList } from "../planning/Versions";
import { ScopeSettings } from "../settings/ScopeSettings";
import { Button, Chip, count, Document, Empty, Pane, ReadState, TabbedPane } from "../ui";
import { draftPlan, underWay, useDrafting } from "./drafting";
import { PlanActions } from "./PlanActions";
import { PlanDocument } from "./PlanDocument";
import { PlanEditor } from "./PlanEditor";
import { RedChoices } from "./RedChoices";
import { opened, useSetupEdit } from "./unsaved";

interface SetupPlanViewProps {
  project: string;
  /** Within a ticket, its stop holds the decisions. Log is the ticket's drafting, and empty stands in for a plan. */
  ticket?: { log?: ReactNode; empty: ReactNode };
}

/** SetupPlanView is a project's setup plan as it is now, with its editor and its versions. */
export function SetupPlanView(props: SetupPlanViewProps) {
  const { project } = props;
  // The settings files and the hooks can change behind the app's back.
  const query = {
    ...queryOf("SetupPlan", { project }),
    refetchOnMount: "always",
    refetchOnWindowFocus: "always",
  } as const;
  const read = useQuery(query);

  if (read.isSuccess) return <PlanTabs {...props} plan={read.data} />;
  return (
    <Pane title="Setup plan">
      <ReadState of={read} what="the setup plan" />
    </Pane>
  );
}

type Tab = "plan" | "versions" | "log";

function PlanTabs({ project, ticket, plan }: SetupPlanViewProps & { plan: SetupPlan }) {
  const { versions, from_settings } = plan;
  const [picked, setTab] = useState<Tab>("plan");
  const [unsaved] = useSetupEdit(project);
  const asked = opened.use() === project;
  const close = () => opened.set(undefined);
  useEffect(() => {
    if (!asked) return;
    setTab("plan");
    return () => opened.set(undefined);
  }, [asked]);
  const editing = asked || Boolean(unsaved);
  const exists = from_settings || versions.length > 0;
  const tabs: { value: Tab; label: string }[] = [{ value: "plan", label: "Plan" }];
  if (versions.length > 0) tabs.push({ value: "versions", label: "Versions" });
  if (ticket?.log) tabs.push({ value: "log", label: "Log" });
  const tab = tabs.some(({ value }) => value === picked) ? picked : "plan";
  const page = () => {
    if (unsaved || (asked && !from_settings)) {
      return <PlanEditor project={project} plan={plan} onClose={close} onCompare={() => setTab("versions")} />;
    }
    if (!exists) return ticket?.empty ?? <NoPlan project={project} />;
    return (
      <>
        <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-2 border-b px-4 py-1.5">
          <Standing plan={plan} />
          <div className="ml-auto flex gap-2">
            <Button size="sm" icon={editing ? undefined : Pencil} onClick={editing ? close : () => opened.set(project)}>
              {editing ? "Done" : "Edit"}
            </Button>
            {!ticket && !from_settings && <PlanActions project={project} plan={plan} />}
          </div>
        </div>
        <Document>
          {editing ? (
            <ScopeSettings project={project} groupOf="checks" />
          ) : (
            <PlanDocument
              plan={plan.current}
              hooks={plan.hooks}
              fresh={plan.fresh}
              own={from_settings ? undefined : versions.at(-1)}
            />
          )}
          <RedChoices project={project} reds={plan.reds} />
        </Document>
      </>
    );
  };
  if (tabs.length === 1) return <Pane title="Setup plan">{page()}</Pane>;
  return (
    <TabbedPane title="Setup plan" value={tab} onChange={setTab} tabs={tabs}>
      {tab === "plan" && page()}
      {tab === "versions" && <PlanVersions of={versions} />}
      {tab === "log" && ticket?.log}
    </TabbedPane>
  );
}

function Standing({ plan: { from_settings, versions, unapproved } }: { plan: SetupPlan }) {
  if (from_settings) return <p className="text-sm text-dim">The setup and checks settings stand in for a plan.</p>;
  const waits = unapproved.length > 0;
  return (
    <Chip tone={waits ? "attention" : "ok"}>
      Version {versions.length}, {waits ? count(unapproved.length, "new item") : "approved"}
    </Chip>
  );
}

function NoPlan({ project }: { project: string }) {
  const busy = underWay(useDrafting(project));
  return (
    <Empty
      icon={ClipboardList}
      title={busy ? "An agent is drafting the plan" : "No setup plan yet"}
      action={
        <>
          <Button disabled={busy && "An agent is drafting it."} onClick={() => opened.set(project)}>
            Write it yourself
          </Button>
          <Button variant="primary" busy={busy} onClick={() => draftPlan(project)}>
            Draft it now
          </Button>
        </>
      }
    >
      It says how a worktree is readied and checked. Settle it now, and the first ticket will not have to wait for you.
    </Empty>
  );
}

function PlanVersions({ of }: { of: SetupVersion[] }) {
  return (
    <VersionList
      of={of}
      heading={({ by, comment }) => (
        <span className="min-w-0 flex-1 truncate">
          {by === "user" ? "Edited by you" : "Drafted by an agent"}
          {comment && <span className="text-dim"> · {comment}</span>}
        </span>
      )}
    >
      {({ comment, diff }) => (
        <div className="space-y-3 border-t p-3">
          {comment && <p className="border-l-2 border-edge pl-3 whitespace-pre-wrap wrap-anywhere">{comment}</p>}
          <FoldedDiff lines={diff} />
        </div>
      )}
    </VersionList>
  );
}
