import { useMutation, useQuery } from "@tanstack/react-query";
import { call, queries, queryOf, useCall, useRemembered } from "../api";
import type { ProjectSummary } from "../api/generated";
import { closeProject, hasLiveWork } from "../projects/CloseProjectDialog";
import { type Profile, ProfileFields } from "../projects/ProfileFields";
import { show } from "../shell/overlays";
import { Button, ErrorNote, toastError } from "../ui";
import { ScopeSettings } from "./ScopeSettings";
import { UnsandboxedChoice } from "./UnsandboxedChoice";

export function ProjectSettings({ project }: { project: ProjectSummary }) {
  const settings = useCall("Settings", { project: project.key });
  const close = () => (hasLiveWork(project) ? show.closeProject(project) : closeProject(project).catch(toastError));
  return (
    <>
      <ProfileForm project={project} />
      {settings.data?.unsandboxed && (
        <section aria-label="No sandbox" className="box space-y-2">
          <p className="text-sm text-dim">
            No sandbox works on this machine. Choose what this project's agents may do unasked, from their next run.
          </p>
          <UnsandboxedChoice project={project.key} chosen={settings.data.unsandboxed} onChosen={settings.refetch} />
        </section>
      )}
      <ScopeSettings project={project.key} />

      <div className="box flex items-center gap-6">
        <p className="flex-1 text-sm text-dim">Save this board to a file, restore one, or file a list of drafts.</p>
        <Button onClick={() => show.transfer(project.key)}>Import and export</Button>
      </div>
      <div className="box flex items-center gap-6">
        <p className="flex-1 text-sm text-dim">
          Closing takes the project off the rail. Its tickets, worktrees and branches are kept, and attaching the folder
          again restores it.
        </p>
        <Button variant="danger" onClick={close}>
          Close project
        </Button>
      </div>
    </>
  );
}

function ProfileForm({ project }: { project: ProjectSummary }) {
  const [edits, setEdits] = useRemembered<Partial<Profile> | undefined>(`profile:${project.key}`, undefined);
  // A mistake in a settings file would fail this too, and is reported below.
  const enabled = useCall("Settings", { project: project.key }).data?.problem === null;
  const folder = useQuery({ ...queryOf("InspectFolder", { path: project.path }), gcTime: 0, enabled });
  const save = useMutation({
    mutationFn: async () => {
      const { key, path, playing, needs_you, live, ...profile } = project;
      await call("EditProject", { project: key, ...profile, ...edits });
      await queries.invalidateQueries(queryOf("Projects", {}));
      setEdits(undefined);
    },
  });
  return (
    <form
      aria-label="Profile"
      className="box space-y-4 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (edits) save.mutate();
      }}
    >
      <ProfileFields
        keyFixed
        profile={{ ...project, ...edits }}
        remotes={folder.data?.remotes ?? []}
        onChange={(part) => setEdits({ ...edits, ...part })}
      />
      <ErrorNote error={save.error ?? (enabled && folder.error)} />
      <div className="flex items-center gap-3">
        <span className="key flex-1 truncate" data-tip={project.path}>
          {project.path}
        </span>
        {edits && <Button onClick={() => setEdits(undefined)}>Discard edits</Button>}
        <Button type="submit" variant="primary" disabled={!edits && "Nothing has changed."} busy={save.isPending}>
          Save profile
        </Button>
      </div>
    </form>
  );
}
