import { useRemembered } from "../../api";
import type { Comment } from "../../api/generated";

type Place = Pick<Comment, "path" | "line" | "old">;

const NONE: Comment[] = [];

/** placeOf names a line. A line holds one comment. */
export const placeOf = ({ path, line, old }: Place) => `${path}:${line}:${old ? "old" : "new"}`;

export const lineName = ({ line, old }: Omit<Place, "path">) => `${old ? "removed line" : "line"} ${line}`;

/** useDrafts holds a ticket's comments that are being written or edited. */
export function useDrafts(key: string) {
  const [drafts, setDrafts] = useRemembered(`comments:${key}`, NONE);
  const others = (place: Place) => drafts.filter((draft) => placeOf(draft) !== placeOf(place));
  return {
    drafts,
    write: (draft: Comment) => setDrafts([...others(draft), draft]),
    drop: (place: Place) => setDrafts((now) => now.filter((draft) => placeOf(draft) !== placeOf(place))),
  };
}

/** Thread is what the user has on one line: a saved comment, a draft, or a draft that edits the saved one. */
export interface Thread {
  saved?: Comment;
  draft?: Comment;
}

export function threadsOf(comments: Comment[], drafts: Comment[]): Map<string, Thread> {
  const threads = new Map<string, Thread>(comments.map((saved) => [placeOf(saved), { saved }]));
  for (const draft of drafts) threads.set(placeOf(draft), { ...threads.get(placeOf(draft)), draft });
  return threads;
}
