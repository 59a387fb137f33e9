import { ChevronLeft } from "lucide-react";
import type { ProjectSummary } from "../api/generated";
import { navigate } from "../navigation";
import { Button, Chip, Tabs } from "../ui";
import { ChartsPage } from "./ChartsPage";
import { LessonsPage } from "./LessonsPage";

type Page = "charts" | "lessons";

/** InsightsView looks back on a project: its charts, and the lessons of its failures. */
export function InsightsView({ project, page = "charts" }: { project: ProjectSummary; page?: Page }) {
  const { key, name, offers } = project;
  const lessons = <>Lessons {offers > 0 && <Chip tone="plain">{offers} offered</Chip>}</>;
  return (
    <>
      <header className="flex h-13 shrink-0 items-center gap-2 border-b px-4">
        <Button
          variant="ghost"
          icon={ChevronLeft}
          className="-mr-1 -ml-2 gap-0.5! pr-2! pl-1!"
          keys="B"
          tip="Back to the board"
          onClick={() => navigate({ view: "board", project: key })}
        >
          Board
        </Button>
        <h1 className="truncate text-lg font-semibold">{name}</h1>
      </header>
      <Tabs<Page>
        label="Looking back"
        className="flex-1"
        value={page}
        tabs={[
          { value: "charts", label: "Insights" },
          { value: "lessons", label: lessons },
        ]}
        onChange={(page) => navigate({ view: "insights", project: key, page })}
      >
        <div className="relative min-h-0 flex-1 overflow-y-auto">
          <div className="mx-auto max-w-260 space-y-4 px-6 py-5">
            {page === "charts" ? <ChartsPage project={key} /> : <LessonsPage project={key} />}
          </div>
        </div>
      </Tabs>
    </>
  );
}
