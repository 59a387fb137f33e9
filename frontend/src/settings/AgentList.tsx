import { Download, RefreshCw, Send } from "lucide-react";
import { queries, queryOf, useCall, useSend } from "../api";
import type { Choice, Machine } from "../api/generated";
import { Button, Chip, type ChipTone, count, ErrorNote, Fold, Notice, ReadState } from "../ui";

const MODELS_SHOWN = 6;

const signIns: Record<string, { label: string; tone: ChipTone }> = {
  yes: { label: "Signed in", tone: "ok" },
  no: { label: "Signed out", tone: "attention" },
};

/** AgentList shows every agent, and starts each installed one to learn its sign-in and its models. */
export function AgentList() {
  const machine = useCall("Machine", {});
  const lookAgain = () => {
    void machine.refetch();
    void queries.invalidateQueries({ queryKey: ["ProbeAgent"] });
  };
  const agents = machine.data?.agents ?? [];
  return (
    <section aria-label="Coding agents" className="space-y-1.5">
      <div className="flex items-center justify-between">
        <h2 className="cap">Coding agents</h2>
        <Button variant="ghost" size="sm" icon={RefreshCw} onClick={lookAgain}>
          Check again
        </Button>
      </div>
      <ReadState bare of={{ ...machine, error: machine.error ?? machine.data?.problem }} what="the agents" />
      {agents.length > 0 && !agents.some((agent) => agent.installed) && (
        <Notice title="No agent was found. Install one to run tickets." />
      )}
      {agents.length > 0 && (
        <ul className="divide-y rounded-lg border bg-card">
          {agents.map((agent) => (
            <AgentRow key={agent.name} agent={agent} />
          ))}
        </ul>
      )}
    </section>
  );
}

function AgentRow({ agent }: { agent: Machine["agents"][number] }) {
  const { name, title, installed } = agent;
  const probe = useCall("ProbeAgent", { name }, { enabled: installed });
  const install = useSend("InstallAgent");
  const ping = useSend("PingAgent");
  const found = installed && !probe.isFetching && !probe.error ? probe.data : undefined;
  const signIn = found && signIns[found.signed_in];
  const onSuccess = (machine: Machine) => queries.setQueryData(queryOf("Machine", {}).queryKey, machine);
  return (
    <li aria-label={title} className="space-y-1.5 px-3 py-2.5">
      <div className="flex min-h-6 items-center gap-2">
        <span className="max-w-60 shrink-0 truncate font-medium">{title}</span>
        <Chip tone={signIn?.tone}>{signIn?.label ?? (installed ? "Installed" : "Not installed")}</Chip>
        <span role="status" className="shrink-0 empty:hidden">
          {ping.data && <Chip tone="ok">Answered in {(ping.data.millis / 1000).toFixed(1)} s</Chip>}
        </span>
        {probe.isFetching && <span className="text-sm text-dim">Checking…</span>}
        <span className="key ml-auto truncate pl-4" data-tip={agent.path}>
          {agent.path}
        </span>
        {installed && (
          <Button
            size="sm"
            icon={Send}
            aria-label={`Test ${title}`}
            tip="Sends it one short prompt, to see that its model answers. That costs one model call."
            busy={ping.isPending}
            onClick={() => ping.mutate({ name })}
          >
            Test
          </Button>
        )}
        {!installed && agent.installable && (
          <Button
            size="sm"
            icon={Download}
            aria-label={`Install ${title}`}
            tip="Installs it with npm, into Ropewalk's data folder."
            busy={install.isPending}
            onClick={() => install.mutate({ name }, { onSuccess })}
          >
            {install.isPending ? "Installing…" : "Install"}
          </Button>
        )}
      </div>
      {!installed && agent.custom && (
        <p className="text-sm text-dim">Its program was not found. Mend it under Agent commands in Settings.</p>
      )}
      {found && found.signed_in !== "yes" && (
        <p className="text-sm text-dim wrap-anywhere">
          {found.signed_in !== "no" && "It does not say whether it is signed in. "}
          {agent.sign_in}
        </p>
      )}
      {found && <Offered label="Models" choices={found.models} />}
      {found && <Offered label="Effort" choices={found.efforts} />}
      <ErrorNote error={install.error ?? ping.error ?? (installed && probe.error)} />
    </li>
  );
}

function Offered({ label, choices }: { label: string; choices: Choice[] }) {
  if (choices.length === 0) return null;
  const names = choices.map(({ id, name }) => name || id).join(", ");
  return (
    <div className="flex gap-2 text-sm">
      <span className="w-12 shrink-0 text-dim">{label}</span>
      {choices.length <= MODELS_SHOWN ? (
        <span className="min-w-0 wrap-anywhere">{names}</span>
      ) : (
        <Fold title={count(choices.length, "choice")}>
          <span className="wrap-anywhere">{names}</span>
        </Fold>
      )}
    </div>
  );
}
