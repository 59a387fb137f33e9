import clsx from "clsx";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

export interface TabsProps<T extends string> {
  label: string;
  value: T;
  tabs: readonly { value: T; label: ReactNode }[];
  onChange: (value: T) => void;
  /** before and after share the row with the tabs. */
  before?: ReactNode;
  after?: ReactNode;
  className?: string;
  /** children is the chosen tab's content. */
  children: ReactNode;
}

export function Tabs<T extends string>(props: TabsProps<T>) {
  const { label, value, tabs, onChange, before, after, className, children } = props;
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onChange(next as T)}
      className={clsx("flex min-h-0 min-w-0 flex-col", className)}
    >
      <div className="flex h-10 shrink-0 items-center gap-4 border-b px-4">
        {before}
        <Radix.List aria-label={label} className="flex h-full shrink-0 gap-4">
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.value}
              value={tab.value}
              className="-mb-px flex items-center gap-1.5 border-b-2 border-transparent font-medium text-dim -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink"
            >
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {after && <div className="ml-auto flex min-w-0 items-center gap-2">{after}</div>}
      </div>
      <Radix.Content value={value} className="flex min-h-0 flex-1 flex-col -outline-offset-2">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
