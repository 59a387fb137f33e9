import type { ComponentProps, MouseEvent } from "react";
import { host } from "../api";
import { toastError } from "./toast";

/** Link opens in the system browser, never in the window. */
export function Link({ href, ...rest }: ComponentProps<"a"> & { href: string }) {
  const open = (event: MouseEvent) => {
    event.preventDefault();
    if (event.button < 2) host().OpenLink(href).catch(toastError);
  };
  return <a href={href} draggable={false} data-tip={href} {...rest} onClick={open} onAuxClick={open} />;
}
