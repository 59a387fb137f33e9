import { call, useCall } from "../api";
import { Confirm, count, ErrorNote, toast } from "../ui";
import { archiveLabel } from "./ColumnView";
import { HeldBackList } from "./HeldBackList";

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
      <HeldBackList cards={data?.held_back ?? []} />
    </Confirm>
  );
}
