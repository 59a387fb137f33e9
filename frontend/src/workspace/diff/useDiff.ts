import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { queries, queryOf } from "../../api";
import type { DiffRequest } from "../../api/generated";

export const FILES = 200;
export const LINES = 400;
/** A page that has scrolled away is dropped after this long, which bounds the memory that a huge diff takes. */
export const KEPT_MS = 5000;

/** useDiffPage reads the page of a diff that holds the file at an index. A huge diff's counts of lines follow its files. */
export function useDiffPage(request: DiffRequest, index: number, fresh = false) {
  const page = { ...request, offset: index - (index % FILES), limit: FILES };
  const options = { gcTime: KEPT_MS, refetchOnMount: fresh ? ("always" as const) : true };
  const early = useQuery({ ...queryOf("Diff", { ...page, early: true }), ...options });
  const uncounted = Boolean(early.data?.uncounted);
  const counted = useQuery({ ...queryOf("Diff", page), ...options, enabled: uncounted });
  return uncounted && !counted.isPending ? counted : early;
}

const FOLLOW_MS = 2000;

/** useLiveDiff reads a diff again while an agent works on it, since an edit to a file is no change to its ticket. */
export function useLiveDiff(key: string, live: boolean) {
  useEffect(() => {
    if (!live) return;
    const timer = setInterval(() => {
      if (!document.hidden) void queries.invalidateQueries({ queryKey: ["Diff", { key }] }, { cancelRefetch: false });
    }, FOLLOW_MS);
    return () => clearInterval(timer);
  }, [key, live]);
}
