import { host } from "../api";
import type { Status } from "../api/host";
import { toastError } from "../ui";
import { createStore } from "../ui/store";

/** status says who holds the engine. */
export const status = createStore<Status>({ remote: false, error: null });

export const readStatus = () => host().Status().then(status.set, toastError);
