import { type ReactNode, useLayoutEffect, useRef } from "react";
import { recall, remember } from "../api";

const SETTLE_MS = 150;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface PagerProps {
  project: string;
  /** waiting says of each column whether a card in it needs the user, which the pill marks. */
  waiting: boolean[];
  children: ReactNode;
}

/** Pager scrolls the columns sideways, with a pill while they overflow. Scrolling renders nothing again. */
export function Pager({ project, waiting, children }: PagerProps) {
  const strip = useRef<HTMLDivElement>(null);
  const pill = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => {
    const [columns, range] = [strip.current, pill.current];
    if (!columns || !range) return;
    const key = `board:${project}:position`;
    const fit = new ResizeObserver(() => {
      const { scrollWidth, clientWidth, scrollLeft } = columns;
      range.hidden = scrollWidth <= clientWidth;
      range.max = String(scrollWidth - clientWidth);
      range.valueAsNumber = scrollLeft;
      range.style.setProperty("--share", String(clientWidth / scrollWidth));
    });
    let timer = 0;
    let position = recall(key, 0);
    const keep = () => position !== recall(key, 0) && remember(key, position);
    columns.onscroll = () => {
      position = Math.round(columns.scrollLeft);
      range.valueAsNumber = position;
      clearTimeout(timer);
      timer = window.setTimeout(keep, SETTLE_MS);
    };
    if (position) columns.scrollLeft = position;
    fit.observe(columns);
    return () => {
      fit.disconnect();
      clearTimeout(timer);
      keep();
    };
  }, [project]);

  return (
    <>
      <div ref={strip} className="absolute inset-0 flex overflow-x-auto pr-2 pl-3 [scrollbar-width:none]">
        {children}
      </div>
      <input
        ref={pill}
        hidden
        type="range"
        aria-label="Page across the columns"
        className="pager peer absolute bottom-2 left-1/2 -translate-x-1/2"
        onInput={(event) => strip.current?.scrollTo({ left: event.currentTarget.valueAsNumber })}
        onKeyDown={(event) => {
          const step = STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          strip.current?.scrollBy({ left: step * (strip.current.firstElementChild?.clientWidth ?? 0) });
        }}
      />
      <div
        aria-hidden
        className="pointer-events-none absolute bottom-3.5 left-1/2 flex w-45 -translate-x-1/2 justify-around peer-[[hidden]]:hidden"
      >
        {[...waiting.entries()].map(([position, waits]) => (
          <span
            key={position}
            className={`size-2 rounded-full ${waits ? "bg-you-line ring-2 ring-bg dark:bg-you" : ""}`}
          />
        ))}
      </div>
    </>
  );
}
