import { call } from "../api/call";
import type { BoardRequest } from "../api/generated";
import type { Route } from "../navigation";

export type Opening = ReturnType<typeof readOpening>;

/** loadFonts spares the first paint a layout in stand-in fonts, and a second one when the real ones arrive. */
const loadFonts = () =>
  Promise.allSettled(["Inter Variable", "JetBrains Mono Variable"].map((name) => document.fonts.load(`1em "${name}"`)));

/** A board that cannot be read is asked for again by its view, which shows the error. */
async function readBoard(project: string) {
  const request: BoardRequest = { project, filter: "", archived: false };
  return { request, answer: await call("Board", request).catch(() => undefined) };
}

/** readOpening reads all that the first paint shows, so that it is drawn once. */
export async function readOpening() {
  const fonts = loadFonts();
  // Whatever is read after this mark stays current under followChanges.
  const [mark, remembered] = await Promise.all([call("Changes", { epoch: "", after: 0 }), call("Recall", {})]);
  const route: Route | undefined = remembered.route && JSON.parse(remembered.route);
  const asked = route?.view === "board" ? readBoard(route.project) : undefined;
  const projects = await call("Projects", {});
  const board = await (route ? asked : projects[0] && readBoard(projects[0].key));
  await fonts;
  return { seen: { epoch: mark.epoch, after: mark.number }, remembered, projects, board };
}
