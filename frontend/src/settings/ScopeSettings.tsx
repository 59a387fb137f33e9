import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { call, queries, queryOf } from "../api";
import { ErrorNote, Input, ReadState } from "../ui";
import { SettingRows } from "./SettingRows";

/** ScopeSettings edits the user's settings, or a project's: all of them, or the group that holds one key. */
export function ScopeSettings({ project, groupOf }: { project?: string; groupOf?: string }) {
  const query = queryOf("Settings", { project });
  // The files can change behind the app's back.
  const read = useQuery({ ...query, refetchOnMount: "always", refetchOnWindowFocus: "always" });
  const { data, error, refetch } = read;
  const change = async (key: string, value: string) =>
    queries.setQueryData(query.queryKey, await call("SetSetting", { project, key, value }));
  const [typed, setTyped] = useState("");
  if (!data) return <ReadState bare of={read} what="the settings" />;
  const group = data.rows.find(({ key }) => key === groupOf)?.group;
  const words = typed.toLowerCase().split(/\s+/);
  const rows = data.rows.filter((row) => {
    const text = [row.group, row.label, row.key, row.help].join(" ").toLowerCase();
    return group ? row.group === group : words.every((word) => text.includes(word));
  });
  return (
    <>
      <ErrorNote error={error ?? data.problem} onRetry={refetch} />
      {!data.problem && !group && (
        <Input
          type="search"
          aria-label="Find a setting"
          placeholder="Find a setting"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      {!data.problem && rows.length === 0 && <p role="status">No setting matches.</p>}
      {!data.problem && <SettingRows rows={rows} onChange={change} />}
      <p className="text-sm text-dim wrap-anywhere">
        {project ? "These settings lie over the repository's optional " : "These settings are kept in "}
        <code className="font-mono">{data.file}</code>. A ticket keeps the settings that it started with.
      </p>
    </>
  );
}
