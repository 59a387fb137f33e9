import type { ProjectSummary } from "../api/generated";
import { navigate } from "../navigation";
import { BackToBoard } from "../shell/BackToBoard";
import { Chip, Tabs } from "../ui";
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
        <BackToBoard project={key} />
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
