import { faultOf } from "../api/call";
import { createStore } from "./store";

export interface Toast {
  text: string;
  remedy?: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5000;
const MOST = 3;

export const toasts = createStore<Toast[]>([]);

export const dismissToast = (gone: Toast) => toasts.set(toasts.get().filter((shown) => shown !== gone));

function show(next: Toast) {
  toasts.set([...toasts.get().filter(({ text }) => text !== next.text), next].slice(-MOST));
}

/** toast says briefly that something was done. */
export function toast(text: string, action?: Toast["action"]) {
  const next = { text, action };
  show(next);
  setTimeout(() => dismissToast(next), SHOWN_MS);
}

/** toastError stays until it is dismissed. */
export function toastError(error: unknown) {
  const { message, remedy } = faultOf(error);
  show({ text: message, remedy, failed: true });
}
