import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Entry } from "../../api/generated";
import { Button, Chip, Markdown, Ticks } from "../../ui";
import { Tally } from "../diff/Tally";
import type { Block, LogRow } from "./blocks";

interface LogLineProps extends LogRow {
  /** live says that a call without an ending is still running. */
  live: boolean;
  onFlip: () => void;
  onExpand: (cut: Entry) => void;
}

const code = "font-mono text-sm whitespace-pre-wrap wrap-anywhere";
const inset = "mt-1 ml-1.5 border-l pl-3.5";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour and cursor codes start with Escape
const terminalCodes = /\u001b\[[0-?]*[ -/]*[@-~]/g;

const ownTools: Record<string, string> = { submit: "Submit the result", ask_human: "Ask you" };

/** Each agent spells Ropewalk's own tools in its own way. */
const ownTool = (title = "") => ownTools[/^(?:mcp[\W_]+)?ropewalk[\W_]+([a-z_]+)$/.exec(title)?.[1] ?? ""];

export function LogLine({ block, open, nested, live, onFlip, onExpand }: LogLineProps) {
  const { kind, title, text, status, cutParts } = block;
  const rest = cutParts.length > 0 && (
    <Button size="sm" className="my-1" onClick={() => cutParts.forEach(onExpand)}>
      Show the rest
    </Button>
  );
  const fold = (head: ReactNode, body: ReactNode, foldable = true) => (
    <div className="pt-1.5">
      <Head open={foldable ? open : undefined} onFlip={onFlip}>
        {head}
      </Head>
      {open && body && (
        <div className={inset}>
          {body}
          {rest}
        </div>
      )}
    </div>
  );
  switch (kind) {
    case "prompt":
      return fold(
        <Summary label="Prompt" text={open ? "" : text.replace(/^# |\n.*/gs, "")} />,
        <pre className={code}>{text}</pre>,
      );
    case "thinking":
      return fold(
        <Summary label="Thinking" text={open ? "" : text} />,
        <p className="whitespace-pre-wrap text-dim wrap-anywhere">{text}</p>,
      );
    case "edit":
      return <Edit block={block} fold={fold} />;
    case "tool":
    case "command":
      return fold(
        <>
          <span
            className={clsx(
              "min-w-0",
              open ? "line-clamp-12 whitespace-pre-wrap wrap-anywhere" : "truncate",
              kind === "command" && "font-mono text-sm leading-5",
            )}
          >
            {kind === "command" && <span className="text-dim">$ </span>}
            {(kind === "tool" && ownTool(title)) || title || "Tool call"}
          </span>
          {status === "ok" && <Chip>Done</Chip>}
          {status === "failed" && <Chip tone="danger">Failed</Chip>}
          {status === "running" && live && <Chip tone="moving">Running</Chip>}
        </>,
        text && <pre className={clsx(code, "text-dim")}>{text}</pre>,
        Boolean(text) || block.inner.length > 0,
      );
    case "output":
      return (
        <div className={clsx("ml-1.5 border-l pl-3.5", !nested && "mt-px")}>
          <pre className={clsx(code, "text-dim")}>{text.replace(terminalCodes, "")}</pre>
          {rest}
        </div>
      );
    case "message":
      return (
        <div className="pt-2.5 pb-1 [&_p]:whitespace-pre-line">
          <Markdown>{text}</Markdown>
          {rest}
        </div>
      );
    case "note":
    case "error":
      return (
        <div className="pt-2">
          <div className={clsx("rounded-lg px-3 py-2 wrap-anywhere", kind === "error" ? "bg-bad-bg" : "border")}>
            {title && <p className={clsx("font-medium", kind === "error" && "text-bad")}>{title}</p>}
            <p className={kind === "error" && title ? code : "whitespace-pre-wrap"}>{text}</p>
            {rest}
          </div>
        </div>
      );
  }
}

function Head({ open, onFlip, children }: { open?: boolean; onFlip: () => void; children: ReactNode }) {
  const row = "flex min-h-6 w-full items-baseline gap-1.5 rounded py-0.5 text-left";
  if (open === undefined) return <div className={clsx(row, "pl-5")}>{children}</div>;
  return (
    <button type="button" aria-expanded={open} className={clsx(row, "select-text hover:bg-mute")} onClick={onFlip}>
      <ChevronRight aria-hidden className={clsx("mt-0.75 self-start text-dim", open && "rotate-90")} />
      {children}
    </button>
  );
}

function Summary({ label, text }: { label: string; text: string }) {
  return (
    <>
      <span>{label}</span>
      <span className="truncate text-dim">
        <Ticks>{text.slice(0, 200)}</Ticks>
      </span>
    </>
  );
}

const patchColours: Record<string, string> = { "+": "bg-ok-bg", "-": "bg-bad-bg", "@": "text-dim" };

function Edit({ block, fold }: { block: Block; fold: (head: ReactNode, body: ReactNode) => ReactNode }) {
  const all = block.text.trimEnd().split("\n");
  const lines = all.slice(all[0]?.startsWith("--- ") ? 2 : 0).map((text, at) => ({ text, at }));
  const starting = (sign: string) => lines.filter(({ text }) => text.startsWith(sign)).length;
  return fold(
    <>
      <span>Edited</span>
      <span className="truncate font-mono text-sm text-dim">{block.title}</span>
      {block.cutParts.length === 0 && <Tally added={starting("+")} removed={starting("-")} />}
    </>,
    <pre className={code}>
      {lines.map(({ text, at }) => (
        <span key={at} className={clsx("block", patchColours[text.charAt(0)])}>
          {text || " "}
        </span>
      ))}
    </pre>,
  );
}
