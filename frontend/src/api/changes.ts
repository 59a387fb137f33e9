import type { Query } from "@tanstack/react-query";
import { call } from "./call";
import type { Changes, ChangesRequest } from "./generated";
import { queries } from "./query";

const RETRY_MS = 1000;

/** These are slow or never change, so only the user asks for them again. */
const askedOnce = ["Image", "Evidence", "ProbeAgent", "Foresee", "InspectFolder", "DiffLines", "Issues"];
const acrossProjects = ["Projects", "Home", "Search", "Live"];

function touches(changes: Changes, query: Query): boolean {
  const [method, request = {}] = query.queryKey as [string, { key?: string; project?: string; run?: number }?];
  if (askedOnce.includes(method)) return false;
  if (changes.everything) return true;
  if (acrossProjects.includes(method)) return changes.projects.length + changes.tickets.length > 0;
  if (request.run !== undefined) return changes.logs.includes(request.run);
  if (request.key !== undefined) return changes.tickets.includes(request.key);
  return request.project !== undefined && changes.projects.includes(request.project);
}

const NOTHING_SEEN: ChangesRequest = { epoch: "", after: 0 };

/** followChanges reads again whatever the backend says has changed, for as long as the window lives. */
export async function followChanges(from: ChangesRequest): Promise<never> {
  // A read in flight may predate the change. Restarting it could starve it, so it ends and then runs once more.
  const overtaken = new WeakSet<Query>();
  const refresh = (query: Query) => {
    if (query.state.fetchStatus === "fetching") overtaken.add(query);
    // A ticket's state decides which view it opens in, so an outdated one is never shown again.
    else if (query.queryKey[0] === "Ticket" && query.getObserversCount() === 0) queries.getQueryCache().remove(query);
    else void queries.invalidateQueries({ queryKey: query.queryKey, exact: true });
  };
  queries.getQueryCache().subscribe(({ query }) => {
    if (query.state.fetchStatus === "idle" && overtaken.delete(query)) queueMicrotask(() => refresh(query));
  });

  let seen = from;
  for (;;) {
    try {
      const changes = await call("Changes", seen);
      seen = { epoch: changes.epoch, after: changes.number };
      for (const query of queries.getQueryCache().getAll()) if (touches(changes, query)) refresh(query);
    } catch {
      // The engine is changing hands. Starting over reads everything again once it answers.
      seen = NOTHING_SEEN;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
