import { Camera } from "lucide-react";
import { useState } from "react";
import { call, queries, useCall } from "../../api";
import type { Snapshot, Ticket } from "../../api/generated";
import { Ago, Button, Confirm, capital, Empty, Pane, ReadState, toast } from "../../ui";
import { DiffView } from "../diff/DiffView";

export function Snapshots({ ticket }: { ticket: Ticket }) {
  const { key } = ticket;
  const finished = ticket.column === "done";
  const read = useCall("Snapshots", { key });
  const { data } = read;
  const snapshots = data?.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at)) ?? [];
  const [picked, setPicked] = useState<string>();
  const [restoring, setRestoring] = useState<Snapshot>();
  const shown = snapshots.find(({ ref }) => ref === picked) ?? snapshots[0];
  const restore = async ({ commit }: Snapshot) => {
    const { branch } = await call("RestoreSnapshot", { key, snapshot: commit });
    void queries.invalidateQueries({ queryKey: ["Snapshots", { key }] });
    toast(`The snapshot's files are ${branch ? `on the branch ${branch}` : "in the worktree"}.`);
  };
  return (
    <Pane title="Snapshots">
      <ReadState of={read} what="the snapshots" />
      {data && !shown && (
        <Empty icon={Camera} title="No snapshots">
          Before a worktree is reset or removed, its files are saved here.
        </Empty>
      )}
      {shown && (
        <>
          <ul aria-label="Snapshots" className="max-h-1/3 shrink-0 divide-y overflow-y-auto border-b">
            {snapshots.map((snapshot) => (
              <li key={snapshot.ref}>
                <button
                  type="button"
                  aria-pressed={snapshot === shown}
                  className="flex h-8 w-full items-center gap-3 px-4 text-left -outline-offset-2 hover:bg-card aria-pressed:bg-card aria-pressed:font-semibold"
                  onClick={() => setPicked(snapshot.ref)}
                >
                  <span className="flex-1 truncate">{capital(snapshot.reason)}</span>
                  <span className="key font-normal">{snapshot.commit.slice(0, 7)}</span>
                  <span className="text-sm font-normal text-dim">
                    <Ago time={snapshot.at} />
                  </span>
                </button>
              </li>
            ))}
          </ul>
          <DiffView request={{ key, snapshot: shown.commit }}>
            <Button
              size="sm"
              tip={finished ? "Put these files on a new branch." : "Put these files into the worktree."}
              disabled={!ticket.can_restore && "Stop the ticket and take it over first."}
              onClick={() => setRestoring(shown)}
            >
              Restore
            </Button>
          </DiffView>
        </>
      )}
      {restoring && (
        <Confirm
          title={`Restore snapshot ${restoring.commit.slice(0, 7)}?`}
          description={
            finished
              ? "This ticket has ended, so its files go on a new branch of your repository."
              : "Its files replace those in the worktree, which are saved as a snapshot first."
          }
          action="Restore"
          onConfirm={() => restore(restoring)}
          onClose={() => setRestoring(undefined)}
        />
      )}
    </Pane>
  );
}
