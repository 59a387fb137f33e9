import { deferred } from "../ui";

export const StageView = deferred(() => import("./StageView").then((module) => module.StageView));
