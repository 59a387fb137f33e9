import clsx from "clsx";
import type { ComponentProps } from "react";

/** The backend's tones, and one for what is proven. */
export const tones = {
  plain: "bg-mute text-dim",
  attention: "bg-you-bg text-you",
  moving: "bg-go-bg text-go",
  danger: "bg-bad-bg text-bad",
  ok: "bg-ok-bg text-ok",
};

export type ChipTone = keyof typeof tones;

export function Chip({ tone = "plain", className, ...rest }: ComponentProps<"span"> & { tone?: ChipTone }) {
  return (
    <span
      className={clsx(
        "inline-flex h-4.5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-semibold whitespace-nowrap",
        tones[tone],
        className,
      )}
      {...rest}
    />
  );
}
