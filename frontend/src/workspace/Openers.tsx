import { CodeXml, FolderOpen, SquareTerminal } from "lucide-react";
import { call } from "../api";
import { Button, toastError } from "../ui";

export const openers = [
  { opener: "folder", label: "Open folder", icon: FolderOpen },
  { opener: "editor", label: "Open in editor", icon: CodeXml },
  { opener: "terminal", label: "Open in terminal", icon: SquareTerminal },
] as const;

/** Openers open a ticket's worktree, or the one that a bead works in. */
export function Openers({ ticketKey: key, bead }: { ticketKey: string; bead?: number }) {
  return openers.map(({ opener, label, icon }) => (
    <Button
      key={opener}
      variant="ghost"
      icon={icon}
      label={bead ? `${label}: bead ${bead}` : label}
      onClick={() => call("OpenWorktree", { key, with: opener, bead }).catch(toastError)}
    />
  ));
}
