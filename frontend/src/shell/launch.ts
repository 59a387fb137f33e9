import { host, queries, queryOf } from "../api";
import { followChanges, joinChanges } from "../api/changes";
import type { Status } from "../api/host";
import { recallAll } from "../api/remembered";
import { boardRequest } from "../board/view";
import { navigate, rememberedRoute } from "../navigation";
import { toastError } from "../ui";
import { preloadDeferred } from "../ui/deferred";
import { createStore } from "../ui/store";

const PRELOAD_AFTER_MS = 250;

/** status says who holds the engine. */
export const status = createStore<Status>({ remote: false, error: null });

export const readStatus = () => host().Status().then(status.set, toastError);

/** loadFonts spares the first paint a layout in stand-in fonts, and a second one when the real ones arrive. */
const loadFonts = () =>
  Promise.allSettled(["Inter Variable", "JetBrains Mono Variable"].map((name) => document.fonts.load(`1em "${name}"`)));

/** launch reads all that the first paint shows, so that it is drawn once. */
export async function launch() {
  window.runtime.EventsOn("status", readStatus);
  const fonts = loadFonts();
  const [seen] = await Promise.all([joinChanges(), recallAll(), readStatus()]);
  const route = rememberedRoute();
  const readBoard = (project: string) => queries.prefetchQuery(queryOf("Board", boardRequest(project)));
  const [[first]] = await Promise.all([
    queries.fetchQuery(queryOf("Projects", {})),
    route?.view === "board" && readBoard(route.project),
  ]);
  if (!route && first) {
    navigate({ view: "board", project: first.key });
    await readBoard(first.key);
  }
  await fonts;
  void followChanges(seen);
  setTimeout(preloadDeferred, PRELOAD_AFTER_MS);
}
