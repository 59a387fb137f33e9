import { CircleCheck, Telescope, TriangleAlert, X } from "lucide-react";
import { useEffect } from "react";
import { show } from "../shell/overlays";
import { Button, count } from "../ui";
import { outlooks, setOutlook } from "./loop";

const CLEAR_SHOWN_MS = 4000;

/** OutlookNote says whether it is safe to walk away. It takes no focus, as its news can come minutes after Play. */
export function OutlookNote({ project }: { project: string }) {
  const outlook = outlooks.usePart((all) => all[project]);
  const clear = outlook?.length === 0;
  useEffect(() => {
    if (!clear) return;
    const timer = setTimeout(() => setOutlook(project, undefined), CLEAR_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [clear, project]);
  if (!outlook) return null;

  const frame = "absolute right-4 bottom-8 flex max-w-96 items-center gap-2 rounded-lg border px-3 py-2 shadow-pop";
  if (outlook === "looking" || clear) {
    return (
      <p role="status" className={`${frame} pointer-events-none bg-card text-dim`}>
        {clear ? <CircleCheck aria-hidden /> : <Telescope aria-hidden />}
        {clear ? "No further stops in sight." : "Looking ahead for stops…"}
      </p>
    );
  }
  return (
    <div role="alert" className={`${frame} border-you-line bg-you-bg`}>
      <TriangleAlert aria-hidden className="text-you" />
      <p className="min-w-0 wrap-anywhere">
        <b className="font-semibold text-you">{count(outlook.length, "stop")} ahead.</b> {outlook[0]?.title}
      </p>
      <Button size="sm" onClick={() => show.foreseen(project, outlook)}>
        Details
      </Button>
      <Button variant="ghost" size="sm" icon={X} label="Dismiss" onClick={() => setOutlook(project, undefined)} />
    </div>
  );
}
