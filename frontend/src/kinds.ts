import type { TicketKind } from "./api/generated";

/** operates says that a kind changes no file, and so has no diff, proof or app to run. */
export const operates = (kind: TicketKind) => kind === "deployment" || kind === "verification";

/** builds says that a kind is planned and built, and so has a depth and an interview. */
export const builds = (kind: TicketKind) => kind !== "carrier" && !operates(kind);
