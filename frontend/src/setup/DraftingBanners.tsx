import { useEffect } from "react";
import { useCall } from "../api";
import { deferred } from "../ui";
import { draftings, followDrafts } from "./drafting";

const DraftingBanner = deferred(() => import("./DraftingBanner").then((module) => module.DraftingBanner), {
  ahead: false,
});

/** DraftingBanners follow the setup plans that are being drafted, in every view. */
export function DraftingBanners() {
  const { data: projects } = useCall("Projects", {});
  useEffect(() => projects && followDrafts(projects), [projects]);
  return Object.entries(draftings.use()).map(
    ([project, drafting]) => drafting && <DraftingBanner key={project} project={project} drafting={drafting} />,
  );
}
