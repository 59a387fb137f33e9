import clsx from "clsx";
import type { ReactNode } from "react";

/** Notice is something that the user should not miss. */
export function Notice({ title, className, children }: { title: string; className?: string; children?: ReactNode }) {
  return (
    <div
      role="status"
      className={clsx("space-y-1.5 rounded-lg border border-you-line bg-you-bg px-3 py-2 wrap-anywhere", className)}
    >
      <p className="font-medium text-you">{title}</p>
      {children}
    </div>
  );
}
