import clsx from "clsx";
import { memo } from "react";
import type { DiffLine } from "../../api/generated";

const looks: Record<string, { sign: string; colour: string }> = {
  add: { sign: "+", colour: "bg-ok-bg" },
  remove: { sign: "−", colour: "bg-bad-bg" },
  context: { sign: "", colour: "" },
};

interface LineProps {
  line: DiffLine;
  /** onPoint is given the position when the pointer moves over the line. */
  position?: number;
  onPoint?: (position: number) => void;
}

export const Line = memo(function Line({ line, position = 0, onPoint }: LineProps) {
  const look = looks[line.kind];
  if (!look) return <div className="truncate bg-bg px-3 text-dim">{line.text}</div>;
  const gutter = "shrink-0 text-dim select-none";
  return (
    <div data-position={position} className={clsx("flex", look.colour)} onPointerMove={() => onPoint?.(position)}>
      <span className={clsx(gutter, "min-w-10 pl-1 text-right")}>{line.old || ""}</span>
      <span className={clsx(gutter, "min-w-10 pl-1 text-right")}>{line.new || ""}</span>
      <span className={clsx(gutter, "w-6 text-center")}>{look.sign}</span>
      <span className="min-w-0 pr-2 whitespace-pre-wrap wrap-anywhere">
        {line.text}
        {line.cut && <span className="tag ml-2 bg-card font-sans select-none">Line cut here</span>}
      </span>
    </div>
  );
});
