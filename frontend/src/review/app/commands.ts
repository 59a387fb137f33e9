import { queries, queryOf } from "../../api";
import type { Card } from "../../api/generated";
import { openCard } from "../../navigation";
import { appLogOf, offersApp, setApp } from "./running";

/** appCommands are the palette's entries for a ticket's app. Its state is known only while its workspace is open. */
export function appCommands(card: Card, open: boolean) {
  if (!offersApp(card)) return [];
  const { key } = card;
  const app = open ? queries.getQueryData(queryOf("App", { key }).queryKey) : undefined;
  const start = () => {
    openCard(card);
    return setApp(key, true);
  };
  return [
    app?.running
      ? { label: "Stop app", run: () => setApp(key, false) }
      : { label: "Run app", disabled: app?.locked, run: start },
    Boolean(app?.run) && { label: "Show the app's log", run: () => appLogOf.set(key) },
  ];
}
