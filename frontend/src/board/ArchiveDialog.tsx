import { call, useCall } from "../api";
import { Confirm, count, ErrorNote, toast } from "../ui";
import { archiveLabel } from "./ColumnView";

export function ArchiveDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const { data, error, refetch } = useCall("ArchiveFinished", { project, preview: true });
  const archive = async () => {
    const done = await call("ArchiveFinished", { project, preview: false });
    toast(`Archived ${count(done.count, "ticket")}.`);
  };
  if (!data && !error) return null;
  return (
    <Confirm
      title={`${archiveLabel(data?.count ?? 0)}?`}
      description="They leave the Done column, and nothing is deleted. Show archived brings them into view again."
      action="Archive"
      disabled={!data?.count && "There is nothing to archive."}
      onConfirm={archive}
      onClose={onClose}
    >
      <ErrorNote error={error} onRetry={refetch} />
      {data && data.held_back.length > 0 && (
        <section className="space-y-1.5">
          <h3 className="cap">{count(data.held_back.length, "card")} held back</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus, the keyboard can scroll it. */}
          <ul tabIndex={0} className="divide-y rounded-lg border">
            {data.held_back.map(({ key, title, reason }) => (
              <li key={key} className="px-3 py-2">
                <p className="truncate">
                  <span className="key mr-2">{key}</span>
                  {title}
                </p>
                <p className="text-sm text-dim">{reason}</p>
              </li>
            ))}
          </ul>
        </section>
      )}
    </Confirm>
  );
}
