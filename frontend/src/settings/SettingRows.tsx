import { useMutation } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import { useId, useState } from "react";
import type { Row } from "../api/generated";
import { Button, Confirm, ErrorNote } from "../ui";
import { editorOf, wideTypes } from "./editors";

interface SettingRowsProps {
  rows: Row[];
  /** An empty value resets the setting. If a promise is returned, its refusal is shown under the row. */
  onChange: (key: string, value: string) => unknown;
}

const sources: Record<Exclude<Row["source"], "default">, string> = {
  user: "From your own settings",
  repository: "From the repository's .ropewalk.yaml",
  project: "From the project's settings",
  ticket: "Set for this ticket",
};

/** SettingRows draws settings by group, each with its resolved value and, unless it is the default, its source. */
export function SettingRows({ rows, onChange }: SettingRowsProps) {
  const groups = [...new Set(rows.map((row) => row.group))];
  return (
    <div className="@container space-y-5">
      {groups.map((group) => (
        <fieldset key={group} className="min-w-0">
          <legend className="cap mb-1.5">{group}</legend>
          <div className="divide-y rounded-lg border bg-card">
            {rows
              .filter((row) => row.group === group)
              .map((row) => (
                <SettingRow key={row.key} row={row} onChange={onChange} />
              ))}
          </div>
        </fieldset>
      ))}
    </div>
  );
}

function SettingRow({ row, onChange }: { row: Row } & Pick<SettingRowsProps, "onChange">) {
  const id = useId();
  const [resetting, setResetting] = useState(false);
  const [resets, setResets] = useState(0);
  const change = useMutation({ mutationFn: async (value: string) => onChange(row.key, value) });
  const Editor = editorOf(row.type);
  const save = (value: string) =>
    change.mutateAsync(value).then(
      () => true,
      () => false,
    );
  // A new editor also forgets whatever was typed and refused.
  const reset = () => save("").then(() => setResets(resets + 1));
  const editor = <Editor key={resets} row={row} helpId={id} save={save} revert={change.reset} />;
  const wide = wideTypes.includes(row.type);
  const below = wide || row.type === "choices";
  return (
    <div data-setting={row.key} className="space-y-2 px-3 py-2.5">
      <div className="flex flex-col gap-x-6 gap-y-2 @md:flex-row @md:items-center">
        <div className="min-w-0 flex-1">
          <div className="flex h-6 items-center gap-2">
            <span className="font-medium">{row.label}</span>
            {row.source !== "default" && (
              <span className="tag" data-tip={sources[row.source]}>
                {row.source}
              </span>
            )}
            {row.set && (
              <Button
                variant="ghost"
                size="sm"
                icon={RotateCcw}
                label={`Reset ${row.label}`}
                onClick={() => (wide ? setResetting(true) : reset())}
              />
            )}
          </div>
          <p id={id} className="text-sm text-dim">
            {row.help}
          </p>
        </div>
        {!below && editor}
      </div>
      {below && editor}
      <ErrorNote error={change.error} />
      {resetting && (
        <Confirm
          danger
          title={`Reset ${row.label}?`}
          description="What you entered for it is removed."
          action="Reset"
          onConfirm={reset}
          onClose={() => setResetting(false)}
        />
      )}
    </div>
  );
}
