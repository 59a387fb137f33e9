import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Keys } from "./Keys";

const DELAY_MS = 400;
const GAP = 6;

/** A tip that only repeats its element's words is for when they are cut short. */
const tells = (element: HTMLElement) =>
  !element.textContent.includes(element.dataset.tip ?? "") ||
  [element, ...element.querySelectorAll("*")].some(
    (part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight,
  );

/** Tooltips shows the data-tip of whatever is hovered or focused. One for the whole window keeps cards cheap. */
export function Tooltips() {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const tip = useRef<HTMLDivElement>(null);

  useEffect(() => {
    let timer = 0;
    let pointed: HTMLElement | null = null;
    const hide = () => {
      clearTimeout(timer);
      setAnchor(null);
    };
    const show = ({ target, type }: Event) => {
      const next = target instanceof Element ? target.closest<HTMLElement>("[data-tip]") : null;
      if (type === "pointerover") {
        if (next === pointed) return;
        pointed = next;
      } else if (!next?.matches(":focus-visible")) return;
      hide();
      if (next) timer = window.setTimeout(() => next.isConnected && tells(next) && setAnchor(next), DELAY_MS);
    };
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const name of ["pointerover", "focusin"]) document.addEventListener(name, show, options);
    for (const name of ["pointerdown", "keydown", "focusout", "wheel"]) document.addEventListener(name, hide, options);
    document.documentElement.addEventListener("pointerleave", hide, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  useLayoutEffect(() => {
    if (!anchor || !tip.current) return;
    const at = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = tip.current;
    const beside = anchor.dataset.tipSide === "right";
    const left = beside ? at.right + GAP : at.left + (at.width - width) / 2;
    const below = at.bottom + height + 2 * GAP < innerHeight ? at.bottom + GAP : at.top - GAP - height;
    style.translate = `${Math.round(Math.max(GAP, Math.min(left, innerWidth - width - GAP)))}px ${Math.round(
      beside ? at.top + (at.height - height) / 2 : below,
    )}px`;
  }, [anchor]);

  return (
    <section aria-live="off" aria-label={anchor ? "Tooltip" : undefined}>
      {anchor?.dataset.tip && (
        <div
          ref={tip}
          role="tooltip"
          className="pointer-events-none fixed top-0 left-0 z-70 flex max-w-72 items-start gap-2 rounded-md border border-edge bg-card px-2 py-1.5 text-sm whitespace-pre-line shadow-pop wrap-anywhere"
        >
          {anchor.dataset.tip}
          {anchor.dataset.keys && <Keys keys={anchor.dataset.keys} />}
        </div>
      )}
    </section>
  );
}
