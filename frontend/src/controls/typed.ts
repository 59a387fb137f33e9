import { useRemembered } from "../api";
import type { Action } from "../api/generated";

/** useControlText is what the user has typed for a control, wherever that was begun. */
export const useControlText = (key: string, action: Action) => useRemembered(`input:${key}:${action}`, "");
