import { Archive, Ellipsis, Plus } from "lucide-react";
import { memo } from "react";
import type { BoardRequest, Column, TicketColumn } from "../api/generated";
import { LandButton } from "../course/LandButton";
import { show } from "../shell/overlays";
import { Button, count, grouped, Menu } from "../ui";
import { CardList } from "./CardList";

const purposes: Record<TicketColumn, string> = {
  backlog: "Ideas wait here as drafts.",
  spec: "Agents work out what is wanted.",
  strategy: "The work is planned as beads.",
  build: "Agents build, and the app runs your checks.",
  review: "Finished work waits for you.",
  done: "Merged and cancelled tickets end here.",
};

export const archiveLabel = (tickets: number) => `Archive ${count(tickets, "Finished Ticket")}`;

interface ColumnViewProps {
  column: Column;
  request: BoardRequest;
  archivable: number;
  ready: number;
  landing: number;
  selected?: string;
}

export const ColumnView = memo(({ column, request, archivable, ready, landing, selected }: ColumnViewProps) => {
  const { project } = request;
  const backlog = column.column === "backlog";
  const archive = {
    label: archiveLabel(archivable),
    icon: Archive,
    disabled: column.count === 0 && archivable === 0 && "No ticket has finished yet.",
    onSelect: () => show.archive(project),
  };
  return (
    <section data-column={column.column} aria-label={column.title} className="relative w-57 shrink-0 contain-strict">
      <div className="flex h-11 items-center gap-2 px-1 pt-1.5">
        <h2 className="font-semibold">{column.title}</h2>
        <span className="flex-1 text-dim tabular-nums">{grouped(column.count)}</span>
        {backlog && <Button size="sm" icon={Plus} label="New draft" keys="C" onClick={() => show.newTicket(project)} />}
        {column.column === "review" && <LandButton project={project} ready={ready} landing={landing} />}
        {column.column === "done" && (
          <Menu items={[archive]}>
            <Button variant="ghost" size="sm" icon={Ellipsis} label="Done actions" />
          </Menu>
        )}
      </div>
      {column.count > 0 ? (
        <CardList column={column} request={request} selected={selected} />
      ) : (
        <div className="mx-1 mt-0.5 flex min-h-24 flex-col items-center justify-center gap-2 rounded-lg border border-dashed px-3 text-center text-sm text-dim">
          {request.filter ? "No card matches the filter." : purposes[column.column]}
          {backlog && !request.filter && (
            <Button size="sm" keys="C" onClick={() => show.newTicket(project)}>
              Write a draft
            </Button>
          )}
        </div>
      )}
    </section>
  );
});
