import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { call, host } from "../api";
import { Button, count, Dialog, ErrorNote, FileButton, readUpload } from "../ui";

async function exportBoard(project: string) {
  const file = await host().PickSaveFile(`${project.toLowerCase()}-board.json`);
  if (!file) return [];
  const { tickets, warning } = await call("Export", { project, file });
  return [`Exported ${count(tickets, "ticket")} to ${file}.`, ...(warning ? [warning] : [])];
}

async function importFile(project: string, file: File) {
  const { data } = await readUpload(file, 50);
  const { keys, notes } = await call("Import", { project, name: file.name, data });
  return [`Imported ${count(keys.length, "ticket")}.`, ...notes];
}

/** TransferDialog exports a project's board, and imports a board or a list of drafts. */
export function TransferDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const work = useMutation({ mutationFn: (file?: File) => (file ? importFile(project, file) : exportBoard(project)) });
  const [outcome, ...notes] = work.isPending && work.variables ? ["Importing…"] : (work.data ?? []);
  return (
    <Dialog width="md" title="Import and export" onClose={onClose} notice={<ErrorNote error={work.error} />}>
      <Offer text="Restore an export, or file a YAML or JSON list of drafts that each have a title. One mistake imports nothing.">
        <FileButton
          data-autofocus
          variant="plain"
          size="md"
          icon={Upload}
          accept=".json,.yaml,.yml,.txt"
          busy={work.isPending}
          onPick={([file]) => file && work.mutate(file)}
        >
          Import a file
        </FileButton>
      </Offer>
      <Offer text="Save every ticket with its history and images, and the project's settings. Approvals, worktrees and logs stay here.">
        <Button icon={Download} busy={work.isPending} onClick={() => work.mutate(undefined)}>
          Export the board
        </Button>
      </Offer>
      <div role="status" className="space-y-1 wrap-anywhere empty:hidden">
        {outcome && <p className="font-medium">{outcome}</p>}
        {notes.map((note) => (
          <p key={note} className="text-dim">
            {note}
          </p>
        ))}
      </div>
    </Dialog>
  );
}

function Offer({ text, children }: { text: string; children: ReactNode }) {
  return (
    <div className="box grid grid-cols-[1fr_10rem] items-center gap-6">
      <p className="text-dim">{text}</p>
      {children}
    </div>
  );
}
