import { call, recall, remember, useRemembered } from "./api";
import type { Card } from "./api/generated";
import { toastError } from "./ui/toast";

/** Route is what the window shows. A board's draft is the one in its inspector. */
export type Route =
  | { view: "home" }
  | { view: "board"; project: string; draft?: string }
  | { view: "ticket"; key: string }
  | { view: "insights"; project: string; page?: "charts" | "lessons" }
  | { view: "settings"; project?: string; page?: "setup" | "prompts" };

const HOME: Route = { view: "home" };

export const navigate = (route: Route) => remember("route", route);
export const rememberedRoute = () => recall<Route | undefined>("route", undefined);
export const currentRoute = () => rememberedRoute() ?? HOME;
export const useRoute = () => useRemembered<Route>("route", HOME)[0];

/** projectOfKey gives SHOP for SHOP-12. */
export const projectOfKey = (key: string) => key.slice(0, key.lastIndexOf("-"));

/** projectOf is the project that a route is inside, if any. */
export function projectOf(route: Route): string | undefined {
  if (route.view === "home") return undefined;
  return route.view === "ticket" ? projectOfKey(route.key) : route.project;
}

/** openCard shows a draft in its board's inspector, and any other ticket in its workspace. */
export function openCard({ key, project, phase }: Pick<Card, "key" | "project" | "phase">) {
  navigate(phase === "draft" ? { view: "board", project, draft: key } : { view: "ticket", key });
}

/** openTicket does the same for a ticket of which only the key is at hand. */
export const openTicket = (key: string) => call("Card", { key }).then(openCard, toastError);
