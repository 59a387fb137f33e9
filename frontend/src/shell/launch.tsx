import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queries, queryOf } from "../api";
import { followChanges } from "../api/changes";
import { recallAll } from "../api/remembered";
import { navigate, rememberedRoute } from "../navigation";
import { preloadDeferred } from "../ui/deferred";
import { App } from "./App";
import { CannotOpen } from "./CannotOpen";
import { leaveComposingAlone } from "./composing";
import { relayDrops } from "./drops";
import type { Opening } from "./opening";
import { readStatus } from "./status";

const PRELOAD_AFTER_MS = 250;

/** launch draws the window from what was read for its opening, and keeps it current. */
export async function launch(opening: Opening) {
  const root = createRoot(document.getElementById("root") as HTMLElement);
  try {
    window.runtime.EventsOn("status", readStatus);
    relayDrops();
    leaveComposingAlone();
    const [{ seen, remembered, projects, board }] = await Promise.all([opening, readStatus()]);
    recallAll(remembered);
    queries.setQueryData(queryOf("Projects", {}).queryKey, projects);
    if (board) {
      queries.setQueryData(queryOf("Board", board.request).queryKey, board.answer);
      if (!rememberedRoute()) navigate({ view: "board", project: board.request.project });
    }
    void followChanges(seen);
  } catch (error) {
    return root.render(<CannotOpen error={error} />);
  }
  root.render(
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>,
  );
  setTimeout(preloadDeferred, PRELOAD_AFTER_MS);
}
