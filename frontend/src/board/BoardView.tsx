import { useEffect, useLayoutEffect, useRef } from "react";
import { useCall } from "../api";
import type { Board, BoardRequest, ProjectSummary } from "../api/generated";
import { deferred, ReadState } from "../ui";
import { ColumnView } from "./ColumnView";
import { restoreCardFocus } from "./focus";
import { HubBar } from "./HubBar";
import { OutlookNote } from "./OutlookNote";
import { Pager } from "./Pager";
import { useBoardRequest } from "./view";

const Inspector = deferred(() => import("../draft/Inspector").then((module) => module.Inspector));

interface BoardViewProps {
  project: ProjectSummary;
  /** A board that is not shown reads nothing, and catches up when it is. */
  shown: boolean;
  draft?: string;
}

/** BoardView is a project's board, with the inspector open on a draft if one is given. */
export function BoardView({ project, shown, draft }: BoardViewProps) {
  const request = useBoardRequest(project.key);
  const read = useCall("Board", request, { keep: true, enabled: shown });
  const board = read.data;
  useReveal(request, read.isPlaceholderData ? undefined : board);
  useEffect(() => {
    if (shown) restoreCardFocus();
  }, [shown]);
  return (
    <>
      <HubBar project={project} board={board} request={request} />
      <ReadState of={read} what="the board" />
      <div className="flex min-h-0 flex-1">
        {board ? (
          <div className="relative min-w-0 flex-1">
            <Pager
              project={project.key}
              waiting={board.columns.map(({ cards }) => cards.some((card) => card.needs_you))}
            >
              {board.columns.map((column) => (
                <ColumnView
                  key={column.column}
                  column={column}
                  request={request}
                  ready={column.column === "review" ? board.ready : 0}
                  landing={column.column === "review" ? board.landing : 0}
                  archivable={board.archivable}
                  selected={draft}
                />
              ))}
            </Pager>
            {board.hub.playing && <OutlookNote project={project.key} />}
          </div>
        ) : (
          <div className="flex-1" />
        )}
        <div className="flex shrink-0">{draft && <Inspector project={project.key} ticketKey={draft} />}</div>
      </div>
    </>
  );
}

/** useReveal pages to the cards that the user has just asked for, which a narrow window may not be showing. */
function useReveal({ filter, archived }: BoardRequest, board?: Board) {
  const shown = useRef({ filter, archived });
  useLayoutEffect(() => {
    if (!board) return;
    const filtered = filter && filter !== shown.current.filter;
    const unhidden = archived && !shown.current.archived;
    shown.current = { filter, archived };
    const wanted = board.columns.filter(({ column, count }) => (filtered ? count > 0 : unhidden && column === "done"));
    for (const { column } of wanted.toReversed()) {
      document.querySelector(`[data-column=${column}]`)?.scrollIntoView({ inline: "nearest" });
    }
  }, [filter, archived, board]);
}
