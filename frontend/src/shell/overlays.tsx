import type { ReactElement } from "react";
import type { Card, Foreseen, ProjectSummary } from "../api/generated";
import { deferred } from "../ui";
import { createStore } from "../ui/store";

const NewTicketSheet = deferred(() => import("../draft/NewTicketSheet").then((module) => module.NewTicketSheet));
const Palette = deferred(() => import("../palette/Palette").then((module) => module.Palette));
const ChangeDraftSheet = deferred(() => import("../draft/ChangeDraftSheet").then((module) => module.ChangeDraftSheet));
const ForeseenDialog = deferred(() => import("../board/ForeseenDialog").then((module) => module.ForeseenDialog));
const ArchiveDialog = deferred(() => import("../board/ArchiveDialog").then((module) => module.ArchiveDialog));
const LandDialog = deferred(() => import("../course/LandDialog").then((module) => module.LandDialog));
const ReviseSheet = deferred(() => import("../course/ReviseSheet").then((module) => module.ReviseSheet));
const ShortcutsDialog = deferred(() => import("../palette/ShortcutsDialog").then((module) => module.ShortcutsDialog));
const AttachSheet = deferred(() => import("../projects/AttachSheet").then((module) => module.AttachSheet));
const TransferDialog = deferred(() => import("../intake/TransferDialog").then((module) => module.TransferDialog));
const CloseProjectDialog = deferred(() =>
  import("../projects/CloseProjectDialog").then((module) => module.CloseProjectDialog),
);

/** overlay is the one sheet or dialog that lies over the window. */
export const overlay = createStore<ReactElement | undefined>(undefined);

/** closing counts the live tickets and setup drafts while the window asks whether to close over them. */
export const closing = createStore(0);

const onClose = () => overlay.set(undefined);

/** show opens them from anywhere: a button, a menu, a shortcut or the palette. */
export const show = {
  newTicket: (project: string) => overlay.set(<NewTicketSheet project={project} onClose={onClose} />),
  editDraft: (key: string) => overlay.set(<ChangeDraftSheet ticketKey={key} part="text" onClose={onClose} />),
  configureDraft: (key: string) => overlay.set(<ChangeDraftSheet ticketKey={key} part="settings" onClose={onClose} />),
  foreseen: (project: string, stops: Foreseen[]) =>
    overlay.set(<ForeseenDialog project={project} stops={stops} onClose={onClose} />),
  archive: (project: string) => overlay.set(<ArchiveDialog project={project} onClose={onClose} />),
  landAll: (project: string) => overlay.set(<LandDialog project={project} onClose={onClose} />),
  revise: (key: string) => overlay.set(<ReviseSheet ticketKey={key} onClose={onClose} />),
  transfer: (project: string) => overlay.set(<TransferDialog project={project} onClose={onClose} />),
  palette: (card?: Card) => overlay.set(<Palette card={card} onClose={onClose} />),
  search: () => overlay.set(<Palette searchOnly onClose={onClose} />),
  shortcuts: () => overlay.set(<ShortcutsDialog onClose={onClose} />),
  attach: () => overlay.set(<AttachSheet onClose={onClose} />),
  closeProject: (project: ProjectSummary) => overlay.set(<CloseProjectDialog project={project} onClose={onClose} />),
};
