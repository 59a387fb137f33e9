import clsx from "clsx";
import { Book, Box, Cloud, Database, Globe, type LucideIcon, Rocket, ShoppingBag, Terminal } from "lucide-react";
import type { ProjectSummary } from "../api/generated";

/** These stay clear of the hues that mean a state, and all carry white text. */
export const colours: Record<string, string> = {
  graphite: "#57534e",
  slate: "#4b5f7a",
  blue: "#2560c9",
  indigo: "#4f4fc9",
  violet: "#7a45c2",
  plum: "#96398f",
  pink: "#b83270",
  brown: "#7d5a44",
};

export const icons: Record<string, LucideIcon> = {
  box: Box,
  globe: Globe,
  terminal: Terminal,
  database: Database,
  cloud: Cloud,
  book: Book,
  shop: ShoppingBag,
  rocket: Rocket,
};

interface ProjectBadgeProps {
  project: Pick<ProjectSummary, "key" | "colour" | "icon">;
  small?: boolean;
}

/** ProjectBadge is a project's icon, or the start of its key, on its colour. Its name belongs beside it. */
export function ProjectBadge({ project, small }: ProjectBadgeProps) {
  const Icon = icons[project.icon];
  const letters = project.key.slice(0, small ? 1 : project.key.length === 3 ? 3 : 2);
  return (
    <span
      aria-hidden
      style={{ background: colours[project.colour] ?? colours.graphite }}
      className={clsx(
        "grid shrink-0 place-items-center text-xs font-semibold text-[#fff]",
        small ? "size-5 rounded" : "size-8 rounded-lg",
      )}
    >
      {Icon ? <Icon className={small ? "size-3" : "size-4"} /> : letters}
    </span>
  );
}
