import clsx from "clsx";
import { Plus } from "lucide-react";
import { createContext, Fragment, type KeyboardEvent, useContext, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Comment, DiffLine, Remark } from "../../api/generated";
import { Line } from "../../workspace/diff/Line";
import { CommentBox, focusComment } from "./CommentBox";
import { lineName, placeOf, threadsOf, useDrafts } from "./drafts";
import { Finding } from "./Finding";

/** Notes are what a diff draws between its lines. Without comments, it is read-only. */
export const Notes = createContext<{ comments?: Comment[]; findings?: Remark[] }>({});

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20, End: 1e6, Home: -1e6 };
const NOTES = "space-y-2 border-y bg-bg p-2 font-sans text-base *:max-w-160";

interface AnnotatedLinesProps {
  ticketKey: string;
  path: string;
  lines: DiffLine[];
  /** first and last say that no page of the file comes before, or after. */
  first: boolean;
  last: boolean;
}

/** AnnotatedLines is a page of a file's lines, with comments and findings. One button serves all of its lines. */
export function AnnotatedLines({ ticketKey, path, lines, first, last }: AnnotatedLinesProps) {
  const { comments, findings: all = [] } = useContext(Notes);
  const { drafts, write } = useDrafts(ticketKey);
  const threads = comments && threadsOf(comments, drafts);
  const findings = all.filter((finding) => finding.path === path);
  const blank = (line: DiffLine) => ({
    path,
    line: line.new || line.old,
    old: !line.new,
    excerpt: line.text,
    text: "",
  });

  const numbers = lines.flatMap((line) => line.new || []);
  const unplaced = findings.filter(
    ({ line = 0 }) =>
      !numbers.includes(line) && (first || line > (numbers[0] ?? line)) && (last || line < (numbers.at(-1) ?? 1)),
  );

  const positions = [...lines.keys()].filter((position) => lines[position]?.new || lines[position]?.old);
  const [pointed, point] = useState(-1);
  const position = positions.includes(pointed) ? pointed : (positions[0] ?? -1);
  const current = lines[position];
  const page = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // Measuring lays the page out, so a diff that is only scrolled through is spared it.
    const row = pointed >= 0 && page.current?.querySelector<HTMLElement>(`[data-position="${position}"]`);
    if (row && button.current) button.current.style.top = `${row.offsetTop}px`;
  });
  const step = (event: KeyboardEvent) => {
    const by = STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const next = Math.min(Math.max(positions.indexOf(position) + by, 0), positions.length - 1);
    flushSync(() => point(positions[next] ?? position));
    button.current?.scrollIntoView({ block: "nearest" });
  };
  const begin = (line: DiffLine) => {
    const { draft, saved } = threads?.get(placeOf(blank(line))) ?? {};
    flushSync(() => write(draft ?? saved ?? blank(line)));
    focusComment(page.current, blank(line));
  };
  const backTo = (at: number) => {
    flushSync(() => point(at));
    button.current?.focus();
  };

  return (
    <div
      ref={page}
      className="group/lines relative font-mono text-sm leading-5 [font-variant-ligatures:none] [tab-size:4]"
    >
      {threads && current && (
        <button
          ref={button}
          type="button"
          aria-label={`Comment on ${lineName(blank(current))}`}
          aria-description={`${current.text}. The arrow keys pick another line.`}
          className={clsx(
            "absolute left-20.5 grid size-5 scroll-my-12 place-items-center rounded bg-ink text-bg opacity-0 focus-visible:opacity-100",
            pointed >= 0 && "group-hover/lines:opacity-100",
          )}
          onFocus={() => pointed < 0 && point(position)}
          onKeyDown={step}
          onClick={() => begin(current)}
        >
          <Plus aria-hidden />
        </button>
      )}
      {unplaced.length > 0 && <div className={NOTES}>{draw(unplaced)}</div>}
      {[...lines.entries()].map(([at, line]) => {
        const thread = threads?.size ? threads.get(placeOf(blank(line))) : undefined;
        const found = findings.filter((finding) => line.new > 0 && finding.line === line.new);
        return (
          <Fragment key={at}>
            <Line line={line} position={at} onPoint={threads && point} />
            {(thread || found.length > 0) && (
              <div className={NOTES}>
                {draw(found)}
                {thread && (
                  <CommentBox ticketKey={ticketKey} {...thread} beside={line.text} onLeave={() => backTo(at)} />
                )}
              </div>
            )}
          </Fragment>
        );
      })}
    </div>
  );
}

const draw = (findings: Remark[]) => [...findings.entries()].map(([at, finding]) => <Finding key={at} of={finding} />);
