import type { QAStatus } from "../../api/generated";
import { Chip, type ChipTone, capital } from "../../ui";

export const statuses: Record<QAStatus, { tone: ChipTone; bar: string; hint: string }> = {
  pending: { tone: "plain", bar: "bg-line", hint: "Not tried yet." },
  pass: { tone: "ok", bar: "bg-ok", hint: "It does what is expected." },
  waive: { tone: "plain", bar: "bg-dim", hint: "Go on without it. It does not count as checked." },
  fail: { tone: "danger", bar: "bg-bad", hint: "It goes back as a fix bead, with your note." },
  improvement: { tone: "plain", bar: "bg-dim", hint: "It holds nothing up, and becomes a draft in the Backlog." },
};

export const StatusChip = ({ status, item }: { status: QAStatus; item?: number }) => (
  <Chip tone={statuses[status].tone}>
    {item && `Item ${item}: `}
    {capital(status)}
  </Chip>
);
