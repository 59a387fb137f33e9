import type { CIState, Pull } from "../api/generated";
import { Chip, type ChipTone } from "../ui";

export const ciTones: Record<CIState, ChipTone> = {
  "": "plain",
  passing: "ok",
  unfinished: "plain",
  running: "moving",
  failing: "danger",
};

/** CIChip loses its colour while what it shows is stale. */
export const CIChip = ({ pull }: { pull: Pull | null }) =>
  pull?.ci_label && <Chip tone={pull.stale ? "plain" : ciTones[pull.ci]}>{pull.ci_label}</Chip>;
