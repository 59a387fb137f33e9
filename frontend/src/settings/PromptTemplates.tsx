import { useState } from "react";
import { useCall } from "../api";
import { Button, code, Dialog, ErrorNote, Facts, Scrollable } from "../ui";

/** PromptTemplates lists what steps are briefed with, and which of them a project replaces. */
export function PromptTemplates({ project }: { project: string }) {
  const { data, error, refetch } = useCall("Prompts", { project });
  const [name, setName] = useState<string>();
  const shown = data?.templates.find((template) => template.name === name);
  return (
    <section aria-label="Prompts">
      <div className="box space-y-3">
        <div className="flex items-start gap-6">
          <p className="flex-1 text-sm text-dim">
            Each step is briefed from a template. A file of the same name in {code(".ropewalk/prompts")} of your
            checkout replaces it for this project.
          </p>
          <Button size="sm" onClick={() => refetch()}>
            Read the folder again
          </Button>
        </div>
        <ErrorNote error={error ?? data?.problem} />
        <ul className="grid grid-cols-[repeat(auto-fill,minmax(200px,1fr))]">
          {data?.templates.map(({ name, overridden }) => (
            <li key={name}>
              <button
                type="button"
                className="flex h-7 w-full items-center gap-2 rounded-md px-2 hover:bg-mute"
                onClick={() => setName(name)}
              >
                <span className="truncate font-mono text-sm">{name}</span>
                {overridden && <span className="tag border-ink text-ink">Overridden</span>}
              </button>
            </li>
          ))}
        </ul>
      </div>
      {shown && (
        <Dialog width="lg" title={`Prompt: ${shown.name}`} onClose={() => setName(undefined)}>
          <Facts
            of={{
              [shown.overridden ? "Replaced by" : "To replace it"]: code(shown.file),
              "Print it": code(`rope prompts ${shown.name}`),
            }}
          />
          <h3 className="cap">Built-in text</h3>
          <Scrollable className="rounded-md bg-mute p-3">{code(shown.text)}</Scrollable>
        </Dialog>
      )}
    </section>
  );
}
