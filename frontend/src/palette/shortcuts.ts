import { useLayoutEffect } from "react";
import { moveCardFocus, noteInput } from "../board/focus";
import { boardRequest, narrow } from "../board/view";
import { currentRoute, navigate, projectOfKey } from "../navigation";
import { overlay, show } from "../shell/overlays";
import { toast } from "../ui";
import { commands, currentCard } from "./commands";
import { keys, keysOf } from "./keys";

const TYPING = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select, [contenteditable]";

const moves: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  K: [0, -1],
  J: [0, 1],
};

/** back leaves the innermost thing: the workspace, the inspector, then the filter. */
function back() {
  const route = currentRoute();
  if (route.view === "ticket") navigate({ view: "board", project: projectOfKey(route.key) });
  if (route.view !== "board") return;
  if (route.draft) navigate({ view: "board", project: route.project });
  else if (boardRequest(route.project).filter) narrow(route.project, { filter: "" });
}

function actionOf(pressed: string, target: Element): (() => unknown) | undefined {
  if (pressed === keys.palette) return () => show.palette(currentCard());
  if (target.matches(TYPING) && !pressed.startsWith("Mod ")) return undefined;
  if (pressed === "Escape") return back;
  const move = moves[pressed];
  if (move) {
    const amongCards =
      currentRoute().view !== "ticket" && document.querySelector("[data-card]") && !target.closest("aside, input");
    return amongCards ? () => moveCardFocus(...move) : undefined;
  }
  const command = commands(currentCard()).find((command) => command.keys === pressed);
  return command?.disabled ? () => toast(String(command.disabled)) : command?.run;
}

function onKeyDown(event: KeyboardEvent) {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  if (overlay.get() || document.querySelector("[role=dialog], [role=alertdialog], [role=menu]")) return;
  const pressed = keysOf(event);
  const action = event.repeat && !moves[pressed] ? undefined : actionOf(pressed, event.target);
  if (!action) return;
  event.preventDefault();
  action();
}

export function useShortcuts() {
  // Listening starts before the first paint, so that no key is lost.
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    for (const name of ["keydown", "pointerdown"]) addEventListener(name, noteInput, { signal, capture: true });
    addEventListener("keydown", onKeyDown, { signal });
    return () => listening.abort();
  }, []);
}
