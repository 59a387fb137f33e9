import type { ReactNode } from "react";
import { useCall } from "../api";
import type { Card } from "../api/generated";
import { openTicket } from "../navigation";
import { Chip } from "../ui";

export function TicketLink({ to }: { to: string }) {
  return (
    <button
      type="button"
      className="shrink-0 font-mono text-sm underline underline-offset-2"
      onClick={() => openTicket(to)}
    >
      {to}
    </button>
  );
}

interface RelatedProps {
  of: Pick<Card, "key"> & Partial<Card>;
  children?: ReactNode;
}

/** Related is another ticket in a list, with how it stands if that is known. */
export function Related({ of: { key, title, chip_label, tone, caption }, children }: RelatedProps) {
  return (
    <div className="flex items-center gap-2">
      <TicketLink to={key} />
      <span className="min-w-0 flex-1 truncate">{title}</span>
      {chip_label ? <Chip tone={tone}>{chip_label}</Chip> : <span className="text-sm text-dim">{caption}</span>}
      {children}
    </div>
  );
}

/** LiveRelated follows the other ticket as it moves. */
export function LiveRelated({ of, children }: RelatedProps) {
  return <Related of={useCall("Ticket", { key: of.key }).data ?? of}>{children}</Related>;
}
