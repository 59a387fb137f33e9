import { ChevronRight, Settings } from "lucide-react";
import { useCall, useRemembered } from "../api";
import type { Ticket } from "../api/generated";
import { show } from "../shell/overlays";
import { Button, capital, ErrorNote } from "../ui";

/** Configuration is exactly what starting the draft applies: one line, or a row per setting with its source. */
export function Configuration({ ticket: { key, project, draft } }: { ticket: Ticket }) {
  const { data, error, refetch } = useCall("PreviewDraft", { project, draft }, { keep: true });
  const [open, setOpen] = useRemembered("inspector:configuration", false);
  return (
    <section aria-label="Configuration" className="box space-y-1">
      <div className="-mt-1 -mr-1.5 flex items-center justify-between">
        <h3 className="cap">Configuration</h3>
        <Button variant="ghost" size="sm" icon={Settings} label="Configure" onClick={() => show.configureDraft(key)} />
      </div>
      <ErrorNote error={error} onRetry={refetch} />
      {!error && (
        <button
          type="button"
          aria-expanded={open}
          aria-label={data ? undefined : "Loading the settings"}
          className="group flex min-h-6 w-full items-center gap-1 rounded text-left"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight aria-hidden className="-ml-1 text-dim group-aria-expanded:rotate-90" />
          <span className="truncate">{data?.summary}</span>
        </button>
      )}
      {open && data && (
        <dl className="space-y-1.5 border-t pt-2 text-sm">
          {data.rows.map((row) => (
            <div key={row.key} className="flex items-start justify-between gap-3">
              <dt className="text-dim" data-tip={row.help}>
                {row.label}
              </dt>
              <dd className="flex max-w-3/5 shrink-0 items-start gap-1.5 text-right wrap-anywhere">
                {row.type === "choice" ? capital(row.display) : row.display}{" "}
                <span className="tag -my-px">{row.source}</span>
              </dd>
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}
