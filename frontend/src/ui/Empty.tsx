import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

/** Empty says why there is nothing here, and what to do about it. */
export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="m-auto flex max-w-96 flex-col items-center gap-1 px-4 py-8 text-center">
      {Icon && (
        <span className="mb-2 grid size-10 place-items-center rounded-xl border bg-card text-dim">
          <Icon aria-hidden className="size-5" />
        </span>
      )}
      <p className="font-semibold wrap-anywhere">{title}</p>
      {children && <p className="text-dim">{children}</p>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}
