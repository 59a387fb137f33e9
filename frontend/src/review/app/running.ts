import { call, queries, queryOf } from "../../api";
import type { Card } from "../../api/generated";
import { operates } from "../../kinds";
import { toastError } from "../../ui";
import { createStore } from "../../ui/store";

/** appLogOf is the ticket whose app has its log open. */
export const appLogOf = createStore<string | undefined>(undefined);

/** offersApp says where Run app is drawn. The backend says whether it can start. */
export const offersApp = ({ worktree, column, phase, kind }: Card) =>
  worktree !== "" && !operates(kind) && (column === "review" || phase === "result");

/** setApp starts or stops a ticket's app. Its log opens at once, since that is where a failure to start shows. */
export async function setApp(key: string, running: boolean) {
  try {
    await call("SetApp", { key, running });
    appLogOf.set(running ? key : undefined);
    await queries.invalidateQueries(queryOf("App", { key }));
  } catch (error) {
    toastError(error);
  }
}
