import { deferred } from "./deferred";

/** Markdown draws text from users, agents and issues, without raw HTML or remote images. */
export const Markdown = deferred(() => import("./MarkdownText").then((module) => module.MarkdownText));
