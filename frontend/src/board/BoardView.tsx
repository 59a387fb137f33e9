import { useCall } from "../api";
import type { ProjectSummary } from "../api/generated";
import { deferred, ErrorNote, Loading } from "../ui";
import { ColumnView } from "./ColumnView";
import { HubBar } from "./HubBar";
import { OutlookNote } from "./OutlookNote";
import { Pager } from "./Pager";
import { useBoardRequest } from "./view";

const Inspector = deferred(() => import("../draft/Inspector").then((module) => module.Inspector));

/** BoardView is a project's board, with the inspector open on a draft if one is given. */
export function BoardView({ project, draft }: { project: ProjectSummary; draft?: string }) {
  const request = useBoardRequest(project.key);
  const { data: board, error, refetch } = useCall("Board", request, { keep: true });
  return (
    <>
      <HubBar project={project} board={board} request={request} />
      <ErrorNote error={error} onRetry={refetch} className="m-4 max-w-160" />
      <div className="flex min-h-0 flex-1">
        {board ? (
          <div className="relative flex min-w-0 flex-1">
            <Pager project={project.key}>
              {board.columns.map((column) => (
                <ColumnView
                  key={column.column}
                  column={column}
                  request={request}
                  archivable={board.archivable}
                  selected={draft}
                />
              ))}
            </Pager>
            {board.hub.playing && <OutlookNote project={project.key} />}
          </div>
        ) : (
          <div className="flex-1">{!error && <Loading label="Loading the board" />}</div>
        )}
        {draft && <Inspector project={project.key} ticketKey={draft} />}
      </div>
    </>
  );
}
