import clsx from "clsx";
import type { ComponentProps } from "react";

/** Scrollable takes the focus, so that the keyboard can scroll it, or the dialog around it. */
export function Scrollable({ className, ...rest }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit gives a scrolling box no turn of its own.
  return <div tabIndex={0} className={clsx("-outline-offset-2", className)} {...rest} />;
}
