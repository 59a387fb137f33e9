import { useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useState } from "react";
import { call } from "../api";
import type { Issue, Tracker } from "../api/generated";
import { Button, Chip, count, Dialog, Empty, ErrorNote, Input, ReadState, useSettled } from "../ui";
import { trackerNames } from "./IssueChip";

// GitHub allows 30 searches a minute.
const SEARCH_PAUSE_MS = 500;

interface IssuePickerProps {
  project: string;
  tracker: Tracker;
  onPick: (issue: Issue) => void;
  onClose: () => void;
}

/** IssuePicker lists a tracker's open issues, a page at a time. */
export function IssuePicker({ project, tracker, onPick, onClose }: IssuePickerProps) {
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim(), SEARCH_PAUSE_MS);
  const list = useInfiniteQuery({
    queryKey: ["Issues", { project, tracker, search }],
    queryFn: ({ pageParam }) => call("Issues", { project, tracker, search, after: pageParam }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next || undefined,
    gcTime: 0,
  });
  // An issue that is filed meanwhile pushes another onto the next page.
  const listed = list.data?.pages.flatMap((page) => page.issues) ?? [];
  const issues = [...new Map(listed.map((issue) => [issue.ref.key, issue])).values()];
  return (
    <Dialog
      width="lg"
      title={`Start from ${trackerNames[tracker]} issue`}
      onClose={onClose}
      notice={<ErrorNote error={list.error} onRetry={list.hasNextPage ? list.fetchNextPage : list.refetch} />}
      footer={
        list.data && (
          <>
            <span role="status" className="flex-1 text-sm text-dim">
              {count(issues.length, "issue")}
              {list.hasNextPage && " so far"}
            </span>
            <Button
              disabled={!list.hasNextPage && "There are no more."}
              busy={list.isFetchingNextPage}
              onClick={() => list.fetchNextPage()}
            >
              Load more
            </Button>
          </>
        )
      }
    >
      <Input
        type="search"
        aria-label="Search issues"
        placeholder={`Search by words, or by a key such as ${tracker === "github" ? "#12" : "ENG-12"}`}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <div className="flex h-[min(24rem,48vh)] flex-col overflow-y-auto rounded-lg border empty:hidden">
        {list.isPending && <ReadState of={list} what="the issues" />}
        {list.data && issues.length === 0 && (
          <Empty icon={SearchX} title={search ? "No open issue matches" : "No open issues"} />
        )}
        {issues.length > 0 && (
          <ul aria-label="Issues" className="divide-y">
            {issues.map((issue) => (
              <li key={issue.ref.key}>
                <button
                  type="button"
                  className="flex w-full items-center gap-3 px-3 py-2 text-left -outline-offset-2 hover:bg-mute"
                  onClick={() => onPick(issue)}
                >
                  <span className="key min-w-14">{issue.ref.key}</span>
                  <span className="min-w-0 flex-1 truncate">{issue.title}</span>
                  {issue.tickets.length > 0 && <Chip>On the board: {issue.tickets.at(-1)}</Chip>}
                  <span className="max-w-36 truncate text-sm text-dim">{issue.labels.join(", ")}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
