import { call, queries, queryOf } from "../api";
import type { Card, Control, Seat, Ticket } from "../api/generated";
import { currentRoute, navigate, openCard } from "../navigation";
import { guarded } from "../planning/unsaved";
import { flushQA } from "../review/qa/autosave";
import { show } from "../shell/overlays";
import { toast, toastError } from "../ui";
import { createStore } from "../ui/store";

/** Subject is what a control acts on. A whole ticket also carries the stop that the user is looking at. */
export type Subject = Card | Ticket;

export interface Press {
  ticket: Subject;
  control: Control;
  /** text and seat are input that the caller has collected itself, so that the control need not ask. */
  text?: string;
  seat?: Seat;
  /** onDone runs once the backend has accepted the action. */
  onDone?: () => void;
}

/** asking is the press whose question is on screen. It keeps the stop as it was when pressed. */
export const asking = createStore<Press | undefined>(undefined);

/** press asks what the control must ask, and then acts. */
export async function press(pressed: Press) {
  const control = "stop" in pressed.ticket ? guarded(pressed.ticket, pressed.control) : pressed.control;
  const { confirm, input, disabled } = control;
  if (disabled) toast(disabled);
  else if (input === "criteria") show.revise(pressed.ticket.key);
  else if (confirm || (input && pressed[input] === undefined)) asking.set({ ...pressed, control });
  else await act(pressed).catch(toastError);
}

export async function act({ ticket, control: { action, place }, text, seat, onDone }: Press) {
  const { key, project } = ticket;
  const subject = "stop" in ticket ? ticket.stop?.subject : undefined;
  if ("stop" in ticket && ticket.stop?.gate === "manual_qa" && place === "stop") await flushQA(key);
  const after = await call("Act", { key, action, subject, text, seat });
  onDone?.();
  if (action === "delete") {
    const route = currentRoute();
    const shown = route.view === "ticket" ? route.key : route.view === "board" && route.draft;
    if (shown === key) navigate({ view: "board", project });
    return;
  }
  void queries.invalidateQueries(queryOf("Ticket", { key }));
  if (action === "follow_up") openCard(after);
  if (action === "take_over") await call("OpenWorktree", { key, with: "editor" });
}
