import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Fold keeps something out of sight, and undrawn, until it is asked for. */
export function Fold({ title, children }: { title: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="min-w-0" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="-ml-0.5 flex w-fit items-center gap-1 rounded text-sm font-medium text-dim hover:text-ink [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className={open ? "rotate-90" : undefined} />
        {title}
      </summary>
      {open && <div className="pt-1.5">{children}</div>}
    </details>
  );
}
