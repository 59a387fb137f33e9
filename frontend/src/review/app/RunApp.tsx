import { AppWindow, ScrollText, Square } from "lucide-react";
import { useTransition } from "react";
import { useCall } from "../../api";
import type { Ticket } from "../../api/generated";
import { Button, Chip, Link } from "../../ui";
import { LogList } from "../../workspace/log/LogList";
import { appLogOf, offersApp, setApp } from "./running";

const useApp = (ticket: Ticket) => useCall("App", { key: ticket.key }, { enabled: offersApp(ticket) }).data;

/** RunAppButton starts and stops the project's dev command in the ticket's worktree. */
export function RunAppButton({ ticket }: { ticket: Ticket }) {
  const app = useApp(ticket);
  const [busy, start] = useTransition();
  if (!app || !offersApp(ticket)) return null;
  return (
    <Button
      icon={app.running ? Square : AppWindow}
      tip={app.running ? "End the app and all its processes." : "Start the project's dev command in this worktree."}
      disabled={!app.running && app.locked}
      className={app.running ? "*:size-3! *:fill-current" : undefined}
      busy={busy}
      onClick={() => start(() => setApp(ticket.key, !app.running))}
    >
      {app.running ? "Stop app" : "Run app"}
    </Button>
  );
}

/** AppDrawer has the running app's address and log. It stays after the app has ended, until its log is closed. */
export function AppDrawer({ ticket }: { ticket: Ticket }) {
  const app = useApp(ticket);
  const open = appLogOf.use() === ticket.key;
  if (!app || !offersApp(ticket) || !(app.running || open)) return null;
  const failed = ticket.runs.find(({ id }) => id === app.run)?.status === "failed";
  return (
    <section aria-label="App" className="shrink-0 border-t bg-card">
      <div className="flex h-10 items-center gap-2 px-4">
        <h2 className="font-semibold">App</h2>
        <Chip tone={app.running ? "moving" : failed ? "danger" : "plain"}>
          {app.running ? "Running" : failed ? "Failed" : "Ended"}
        </Chip>
        {app.running && (
          <Link
            href={app.url}
            data-tip="Its address, if it takes its port from PORT."
            className="truncate font-mono text-sm underline underline-offset-2"
          >
            {app.url}
          </Link>
        )}
        <Button
          variant="ghost"
          size="sm"
          icon={ScrollText}
          className="-mr-2 ml-auto"
          aria-expanded={open}
          onClick={() => appLogOf.set(open ? undefined : ticket.key)}
        >
          {open ? "Hide log" : "Show log"}
        </Button>
      </div>
      {open && app.run > 0 && (
        <div className="flex h-[22vh] flex-col border-t bg-bg">
          <LogList key={app.run} request={{ key: ticket.key, run: app.run }} live={app.running} />
        </div>
      )}
    </section>
  );
}
