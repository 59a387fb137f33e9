import { Bot, CircleDot, CornerDownRight, FolderX, KeyRound, Monitor, SlidersHorizontal } from "lucide-react";
import { Fragment } from "react";
import { useCall, useRemembered } from "../api";
import { navigate } from "../navigation";
import { ProjectBadge } from "../projects/ProjectBadge";
import { SetupPlanView } from "../setup/SetupPlanView";
import { Empty, RailButton, RailGroup, ReadState } from "../ui";
import { AgentList } from "./AgentList";
import { ProjectSettings } from "./ProjectSettings";
import { PromptTemplates } from "./PromptTemplates";
import { ScopeSettings } from "./ScopeSettings";
import { SystemStatus } from "./SystemStatus";
import { GitHubToken, LinearKey } from "./secrets";

const pages = [
  { title: "General", icon: SlidersHorizontal, content: <ScopeSettings /> },
  { title: "Agents", icon: Bot, content: <AgentList /> },
  { title: "GitHub", icon: KeyRound, content: <GitHubToken /> },
  { title: "Linear", icon: CircleDot, content: <LinearKey /> },
  { title: "System", icon: Monitor, content: <SystemStatus /> },
] as const;

const subpages = [
  { page: "setup", title: "Setup plan" },
  { page: "prompts", title: "Prompts" },
] as const;

/** SettingsView shows the user's settings, or with a key that project's. */
export function SettingsView({ project: key, page: subpage }: { project?: string; page?: "setup" | "prompts" }) {
  const [title, setTitle] = useRemembered<string>("settings:page", pages[0].title);
  const page = pages.find((page) => page.title === title) ?? pages[0];
  const projects = useCall("Projects", {});
  const project = projects.data?.find((project) => project.key === key);
  const projectPage = () => {
    if (project) return subpage ? <PromptTemplates project={project.key} /> : <ProjectSettings project={project} />;
    if (!projects.data) return <ReadState bare of={projects} what="the projects" />;
    return <Empty icon={FolderX} title={`${key} is not attached`} />;
  };
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <header className="flex h-13 shrink-0 items-center border-b px-4">
        <h1 className="text-lg font-semibold">Settings</h1>
      </header>
      <div className="flex min-h-0 flex-1">
        <nav aria-label="Settings pages" className="w-54 shrink-0 space-y-3 overflow-y-auto border-r px-2 py-3">
          <RailGroup title="Ropewalk">
            {pages.map(({ title, icon: Icon }) => (
              <RailButton
                key={title}
                title={title}
                mark={<Icon aria-hidden className="text-dim" />}
                selected={!key && title === page.title}
                onClick={() => {
                  setTitle(title);
                  navigate({ view: "settings" });
                }}
              />
            ))}
          </RailGroup>
          {Boolean(projects.data?.length) && (
            <RailGroup title="Projects">
              {projects.data?.map((project) => (
                <Fragment key={project.key}>
                  <RailButton
                    title={project.name}
                    mark={<ProjectBadge small project={project} />}
                    selected={project.key === key && !subpage}
                    onClick={() => navigate({ view: "settings", project: project.key })}
                  />
                  {project.key === key &&
                    subpages.map(({ page, title }) => (
                      <RailButton
                        key={page}
                        title={title}
                        mark={<CornerDownRight aria-hidden className="ml-1.5 text-dim" />}
                        selected={subpage === page}
                        onClick={() => navigate({ view: "settings", project: key, page })}
                      />
                    ))}
                </Fragment>
              ))}
            </RailGroup>
          )}
        </nav>
        {project && subpage === "setup" ? (
          <div key={key} className="flex min-w-0 flex-1 flex-col">
            <SetupPlanView project={project.key} />
          </div>
        ) : (
          <div key={key ? `${key} ${subpage}` : page.title} className="relative min-w-0 flex-1 overflow-y-auto">
            <div className="mx-auto max-w-180 space-y-5 px-6 py-6">
              <h2 className="text-xl font-semibold wrap-anywhere">
                {subpage ? "Prompts" : key ? (project?.name ?? key) : page.title}
              </h2>
              {key ? projectPage() : page.content}
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
