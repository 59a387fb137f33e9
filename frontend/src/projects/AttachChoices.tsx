import { useState } from "react";
import { CallError, queries, queryOf, useCall } from "../api";
import type { AttachRequest, Earlier, Folder } from "../api/generated";
import { SettingRows } from "../settings/SettingRows";
import { Checkbox, count, Fold, ReadState, Segmented } from "../ui";
import { ProfileFields } from "./ProfileFields";

interface AttachChoicesProps {
  folder: Folder;
  request: AttachRequest;
  onChange: (part: Partial<AttachRequest>) => void;
}

interface DraftChoice {
  drafts: boolean;
  onDrafts: (drafts: boolean) => void;
}

const earlier: { value: Earlier; label: string; hint: string }[] = [
  { value: "restore", label: "Restore", hint: "Brings back its tickets and settings." },
  { value: "clear", label: "Clear", hint: "Deletes its tickets, and keeps its key and settings." },
  { value: "fresh", label: "Start fresh", hint: "Deletes its tickets and its settings." },
];

/** AttachChoices holds what there is to decide about a folder. */
export function AttachChoices({ folder, request, onChange, drafts, onDrafts }: AttachChoicesProps & DraftChoice) {
  const { seen } = folder;
  const keptKey = request.earlier !== "fresh" ? seen?.key : undefined;
  return (
    <>
      {folder.needs_start && (
        <Checkbox
          label="Start a repository here, with a first commit"
          checked={request.start}
          onChange={(start) => onChange({ start })}
        >
          Tickets branch from a commit, and this folder has none yet.
        </Checkbox>
      )}
      {seen && (
        <div className="box space-y-2">
          <p className="wrap-anywhere">
            This repository was attached before, as <b className="font-semibold">{seen.name}</b> with{" "}
            {count(seen.tickets, "ticket")}.
          </p>
          <Segmented
            label="Its earlier tickets"
            value={request.earlier ?? "restore"}
            options={earlier}
            onChange={(earlier) => onChange({ earlier, key: folder.key })}
          />
          <p className="text-sm text-dim">
            {earlier.find(({ value }) => value === request.earlier)?.hint} Source and branches are not touched.
          </p>
        </div>
      )}
      <ProfileFields
        profile={{ ...request, key: keptKey ?? request.key }}
        keyFixed={keptKey !== undefined}
        remotes={folder.remotes}
        // Another remote may have another default branch, which attaching looks up.
        onChange={(part) => onChange(part.base_remote ? { ...part, base: "" } : part)}
      />
      {folder.commands.length > 0 && (
        <div className="space-y-2">
          <p className="text-sm font-medium">Commands in the repository's .ropewalk.yaml</p>
          <ul className="space-y-1 rounded-lg bg-mute px-3 py-2 font-mono text-sm whitespace-pre-wrap wrap-anywhere">
            {[...new Set(folder.commands)].map((command) => (
              <li key={command}>{command}</li>
            ))}
          </ul>
          <Checkbox label="Trust these commands" checked={request.trust} onChange={(trust) => onChange({ trust })}>
            They run only once trusted. If you leave this off, the first ticket asks.
          </Checkbox>
        </div>
      )}
      {folder.needs_plan && (
        <Checkbox label="Draft its setup plan now" checked={drafts} onChange={onDrafts}>
          An agent works out how to ready and check a worktree, while you go on. Nothing in the plan runs before you
          approve it. If you leave this off, the first ticket drafts it.
        </Checkbox>
      )}
      <Fold title="Advanced">
        <Overrides folder={folder} request={request} onChange={onChange} />
      </Fold>
    </>
  );
}

function Overrides({ folder, request, onChange }: AttachChoicesProps) {
  const [valid, setValid] = useState(request.overrides);
  const settings = useCall("Settings", { folder: folder.path, overrides: valid }, { keep: true });
  // The value is taken before it is checked, so that pressing Attach straight from a field never drops it.
  const change = async (key: string, value: string) => {
    const { [key]: _, ...others } = valid ?? {};
    const overrides = value ? { ...others, [key]: value } : others;
    onChange({ overrides });
    const { problem } = await queries.fetchQuery(queryOf("Settings", { folder: folder.path, overrides }));
    if (problem) throw new CallError(problem);
    setValid(overrides);
  };
  return (
    <>
      <ReadState bare of={{ ...settings, error: settings.error ?? settings.data?.problem }} what="the settings" />
      <SettingRows rows={settings.data?.rows ?? []} onChange={change} />
    </>
  );
}
