import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { call, host, queries, queryOf } from "../api";
import type { AttachRequest, Folder } from "../api/generated";
import { navigate } from "../navigation";
import { draftIfMissing } from "../setup/drafting";
import { Button, Confirm, count, ErrorNote, Field, Input, ReadState, Sheet, toastError, useSettled } from "../ui";
import { AttachChoices } from "./AttachChoices";

function suggested({ needs_start, needs_plan, remotes, commands, attached, seen, ...profile }: Folder): AttachRequest {
  return { ...profile, trust: false, start: false, earlier: seen ? "restore" : undefined };
}

export function AttachSheet({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const path = useSettled(typed.trim());
  const inspection = useQuery({ ...queryOf("InspectFolder", { path }), enabled: path !== "", gcTime: 0 });
  const folder = inspection.data;
  // Choices belong to the answer they were made on, so that trust never passes to another folder's commands.
  const [chosen, setChosen] = useState<{ folder: Folder; request: AttachRequest }>();
  const request = folder && (chosen?.folder === folder ? chosen.request : suggested(folder));
  const [drafts, setDrafts] = useState(false);
  const [confirming, setConfirming] = useState(false);

  const show = (project: string) => {
    navigate({ view: "board", project });
    onClose();
  };
  const attach = useMutation({
    mutationFn: async (request: AttachRequest) => {
      const { key } = await call("Attach", request);
      await queries.invalidateQueries(queryOf("Projects", {}));
      show(key);
      if (drafts && folder?.needs_plan) void draftIfMissing(key);
    },
  });
  const blocked =
    !folder || path !== typed.trim()
      ? "Choose a folder first."
      : folder.needs_start && !request?.start && "This folder needs a repository with a first commit.";
  const submit = () => {
    if (blocked || !folder || !request || attach.isPending) return;
    if (folder.attached) show(folder.attached);
    else if (folder.seen && request.earlier !== "restore") setConfirming(true);
    else attach.mutate(request);
  };
  const choose = (path: string) => {
    setTyped(path);
    attach.reset();
  };
  const browse = () =>
    host()
      .PickFolder()
      .then((picked) => picked && choose(picked), toastError);

  return (
    <Sheet
      title="Attach a project"
      onClose={onClose}
      onSubmit={submit}
      notice={<ErrorNote error={attach.error} className="max-h-32 overflow-y-auto" />}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={blocked} busy={attach.isPending}>
            {folder?.attached ? "Open its board" : "Attach"}
          </Button>
        </>
      }
    >
      <Field label="Folder" hint="A git repository, or an empty folder. Agents work in worktrees of their own.">
        <div className="flex gap-2">
          <Input
            spellCheck={false}
            placeholder="/path/to/repository"
            className="font-mono text-sm"
            value={typed}
            onChange={(event) => choose(event.target.value)}
          />
          <Button icon={FolderOpen} onClick={browse}>
            Browse
          </Button>
        </div>
      </Field>
      {path && <ReadState bare of={inspection} what="the folder" />}
      {folder?.attached && <p className="box">This folder is already attached, as {folder.attached}.</p>}
      {folder && request && !folder.attached && (
        <AttachChoices
          folder={folder}
          request={request}
          drafts={drafts}
          onDrafts={setDrafts}
          onChange={(part) =>
            setChosen((now) => ({ folder, request: { ...(now?.folder === folder ? now.request : request), ...part } }))
          }
        />
      )}
      {confirming && folder?.seen && request && (
        <Confirm
          danger
          title={`Delete ${count(folder.seen.tickets, "ticket")} of ${folder.seen.name}?`}
          description={`Their logs and artifacts go too${request.earlier === "fresh" ? ", and so do the project's settings" : ""}. This cannot be undone. Source and branches are not touched.`}
          action={request.earlier === "fresh" ? "Start fresh" : "Clear"}
          dismiss="Go back"
          onConfirm={() => attach.mutate(request)}
          onClose={() => setConfirming(false)}
        />
      )}
    </Sheet>
  );
}
