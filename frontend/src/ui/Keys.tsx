import type { KeyboardEvent } from "react";

const onMac = navigator.userAgent.includes("Mac");

/** Keys draws a shortcut such as "Mod K", where Mod is Ctrl or ⌘. */
export function Keys({ keys }: { keys: string }) {
  return (
    <span aria-hidden className="inline-flex shrink-0 gap-0.5">
      {keys.split(" ").map((key) => (
        <kbd key={key} className="min-w-4.5 rounded border px-1 text-center font-sans text-xs font-normal text-dim">
          {key === "Mod" ? (onMac ? "⌘" : "Ctrl") : key}
        </kbd>
      ))}
    </span>
  );
}

/** submits says that a key press is Mod Enter. */
export const submits = ({ key, ctrlKey, metaKey }: KeyboardEvent) => key === "Enter" && (ctrlKey || metaKey);
