import { call } from "../../api";
import type { Entry, LogRequest, Page } from "../../api/generated";
import { createStore } from "../../ui/store";

const PAGE = 100;
/** No more entries than this are held, however long the log is. */
const HELD = 1000;

function withLater(held: Page, later: Page): Page {
  const all = [...held.entries, ...later.entries];
  const entries = all.slice(-HELD);
  const start = entries.length < all.length ? (entries[0]?.offset ?? held.start) : held.start;
  return { ...later, entries, start, has_earlier: held.has_earlier || start > held.start };
}

function withEarlier(held: Page, earlier: Page): Page {
  const all = [...earlier.entries, ...held.entries];
  const end = all[HELD]?.offset ?? held.end;
  return { ...earlier, entries: all.slice(0, HELD), end, has_later: held.has_later || end < held.end };
}

/** createLogWindow holds a stretch of one log, and slides it. Moves run one at a time, each from where the last ended. */
export function createLogWindow(request: LogRequest) {
  const page = createStore<Page | undefined>(undefined);
  const following = createStore(true);
  const read = (part: Partial<LogRequest> = {}) => call("Log", { ...request, limit: PAGE, preview: true, ...part });

  let queue: Promise<unknown> = Promise.resolve();
  const move = (next: (held: Page) => Promise<Page>) => {
    const moved = queue.then(async () => {
      const held = page.get();
      page.set(await (held ? next(held) : read()));
    });
    queue = moved.catch(() => {});
    return moved;
  };

  return {
    page,
    following,
    /** catchUp takes in what was written. A follower that has fallen a page behind skips to the end. */
    catchUp: () =>
      move(async (held) => {
        if (following.get()) {
          const later = await read({ after: held.end });
          return later.has_later && following.get() ? read() : withLater(held, later);
        }
        if (held.has_later) return held;
        return held.entries.length + PAGE > HELD
          ? { ...held, has_later: true }
          : withLater(held, await read({ after: held.end }));
      }),
    earlier: () =>
      move(async (held) => (held.has_earlier ? withEarlier(held, await read({ before: held.start })) : held)),
    later: () => move(async (held) => withLater(held, await read({ after: held.end }))),
    toStart: () => move(() => read({ after: 0 })),
    toEnd: () => move(async (held) => (held.has_later ? read() : held)).then(() => following.set(true)),
    /** expand replaces a cut entry with the whole of it. */
    expand: (cut: Entry) =>
      move(async (held) => {
        const at = held.entries.indexOf(cut);
        if (at < 0) return held;
        const whole = await read({
          after: cut.offset,
          before: held.entries[at + 1]?.offset ?? held.end,
          preview: false,
        });
        return { ...held, entries: held.entries.toSpliced(at, 1, ...whole.entries) };
      }),
  };
}
