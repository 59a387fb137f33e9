import clsx from "clsx";
import type { ReactNode } from "react";
import { Tabs, type TabsProps } from "./Tabs";

/** Pane is a heading, and a view below it. */
export function Pane({ title, after, children }: { title: string; after?: ReactNode; children: ReactNode }) {
  return (
    <>
      <div className="flex h-10 shrink-0 items-center justify-between gap-3 border-b px-4">
        <h2 className="truncate font-semibold">{title}</h2>
        {after}
      </div>
      {children}
    </>
  );
}

type TabbedPaneProps<T extends string> = Omit<TabsProps<T>, "label" | "before"> & { title: string };

/** TabbedPane is a Pane with several views. */
export function TabbedPane<T extends string>({ title, className, ...tabs }: TabbedPaneProps<T>) {
  return (
    <Tabs
      {...tabs}
      label={title}
      className={clsx("flex-1", className)}
      before={<h2 className="truncate border-r pr-4 font-semibold">{title}</h2>}
    />
  );
}
