import type { Entry } from "../../api/generated";

/** A block is one row of the log: an entry, with the chunks that continue it or the updates of its tool call. */
export interface Block extends Entry {
  text: string;
  cutParts: Entry[];
  /** inner holds a tool call's output and edits. */
  inner: Block[];
}

/** Chunks are joined up to this size, so that no row is slow to draw. */
const JOINED = 3000;
const streamed = ["message", "thinking", "output"];

function add(blocks: Block[], entry: Entry): Block {
  const { text = "", kind, id, title, cut } = entry;
  const last = blocks.at(-1);
  const continues = last?.kind === kind && last.id === id && streamed.includes(kind) && !title;
  if (last && continues && last.cutParts.length === 0 && last.text.length + text.length <= JOINED) {
    last.text += text;
    if (cut) last.cutParts.push(entry);
    return last;
  }
  const block = { ...entry, text, cutParts: cut ? [entry] : [], inner: [] };
  blocks.push(block);
  return block;
}

/** A run's error is followed by the ticket's, which only adds the remedy that its stop shows. */
const repeats = (last: Block | undefined, { kind, title, text }: Entry) =>
  kind === "error" && !title && last?.kind === "error" && last.title && text?.startsWith(last.title);

/** blocksOf joins the chunks of each message, and each tool call with its status, output and edits. */
export function blocksOf(entries: Entry[]): Block[] {
  const blocks: Block[] = [];
  const unfinished = new Map<string | undefined, Block>();
  for (const entry of entries) {
    const { kind, id, status } = entry;
    const toolCall = id ? unfinished.get(id) : undefined;
    if (kind === "tool" || kind === "command") {
      const block = toolCall ?? add(blocks, entry);
      Object.assign(block, { kind, status, title: entry.title || block.title });
      if (entry.text) Object.assign(block, { text: entry.text, cutParts: entry.cut ? [entry] : [] });
      if (status === "running") unfinished.set(id, block);
      else unfinished.delete(id);
    } else if (!repeats(blocks.at(-1), entry)) {
      add(toolCall && (kind === "output" || kind === "edit") ? toolCall.inner : blocks, entry);
    }
  }
  return blocks;
}

export interface LogRow {
  block: Block;
  open: boolean;
  /** nested rows are a tool call's output. */
  nested?: boolean;
}

/** rowsOf lays blocks out in one list. What is flipped is the other way from how it opens by itself. */
export function rowsOf(blocks: Block[], flipped: ReadonlySet<number>, unfolded: boolean): LogRow[] {
  return blocks.flatMap((block) => {
    const row = (block: Block) => {
      const opens = unfolded || block.kind === "command" || block.status === "failed";
      return { block, open: opens !== flipped.has(block.offset) };
    };
    const edits = block.inner.filter(({ kind }) => kind === "edit").map(row);
    // An edit says all that its tool call would.
    if (edits.length > 0 && block.kind === "tool" && block.status === "ok") return edits;
    const head = row(block);
    const output = head.open ? block.inner.filter(({ kind }) => kind === "output") : [];
    return [head, ...output.map((block) => ({ block, open: true, nested: true })), ...edits];
  });
}
