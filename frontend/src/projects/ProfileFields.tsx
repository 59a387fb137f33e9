import { type ReactNode, useId } from "react";
import type { EditProjectRequest, Remote } from "../api/generated";
import { capital, Field, Input, Select } from "../ui";
import { colours, icons, ProjectBadge } from "./ProjectBadge";

export type Profile = Omit<EditProjectRequest, "project">;

interface ProfileFieldsProps {
  profile: Profile & { key: string };
  remotes: Remote[];
  onChange: (part: Partial<Profile & { key: string }>) => void;
  keyFixed?: boolean;
}

/** ProfileFields edits how a project presents itself, and where its work starts and goes. */
export function ProfileFields({ profile, remotes, onChange, keyFixed }: ProfileFieldsProps) {
  const text = (name: "name" | "description" | "base", placeholder?: string) => (
    <Input
      placeholder={placeholder}
      value={profile[name]}
      onChange={(event) => onChange({ [name]: event.target.value })}
    />
  );
  const remote = (name: "base_remote" | "push_remote") => (
    <Select
      value={profile[name]}
      options={remotes.map(({ name, url }) => ({ value: name, label: `${name} (${url})` }))}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <div className="grid grid-cols-6 gap-x-3 gap-y-4">
      <Field label="Name" className="col-span-4">
        {text("name")}
      </Field>
      <Field label="Key" className="col-span-2" hint={!keyFixed && `Tickets read ${profile.key || "KEY"}-12.`}>
        <Input
          className="font-mono"
          disabled={keyFixed}
          spellCheck={false}
          value={profile.key}
          onChange={(event) => onChange({ key: event.target.value.toUpperCase() })}
        />
      </Field>
      <Field label="Description" className="col-span-4">
        {text("description")}
      </Field>
      <Field label="Base branch" className="col-span-2">
        {text("base", "The default branch")}
      </Field>
      {remotes.length > 1 && (
        <>
          <Field label="Base remote" className="col-span-3" hint="Tickets start from it, and pull requests go to it.">
            {remote("base_remote")}
          </Field>
          <Field label="Push remote" className="col-span-3" hint="Branches are pushed to it.">
            {remote("push_remote")}
          </Field>
        </>
      )}
      <div className="col-span-6 flex flex-wrap items-end gap-x-5 gap-y-3">
        <ProjectBadge project={profile} />
        <Swatches
          label="Colour"
          names={Object.keys(colours)}
          value={profile.colour}
          onChange={(colour) => onChange({ colour })}
          draw={(name) => <span className="size-4 rounded-full" style={{ background: colours[name] }} />}
        />
        <Swatches
          label="Icon"
          names={["letters", ...Object.keys(icons)]}
          value={profile.icon}
          onChange={(icon) => onChange({ icon })}
          draw={(name) => {
            const Icon = icons[name];
            return Icon ? <Icon aria-hidden /> : <span className="text-xs font-semibold">Aa</span>;
          }}
        />
      </div>
    </div>
  );
}

interface SwatchesProps {
  label: string;
  /** The first name stands for any value that is not among them. */
  names: string[];
  value: string;
  onChange: (name: string) => void;
  draw: (name: string) => ReactNode;
}

function Swatches({ label, names, value, onChange, draw }: SwatchesProps) {
  const group = useId();
  const chosen = names.includes(value) ? value : names[0];
  return (
    <fieldset>
      <legend className="mb-1 text-sm font-medium">{label}</legend>
      <div className="flex">
        {names.map((name) => (
          <label
            key={name}
            data-tip={capital(name)}
            className="relative grid size-7 place-items-center rounded-md border border-transparent text-dim hover:bg-mute has-checked:border-ink has-checked:text-ink has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={group}
              aria-label={capital(name)}
              className="absolute inset-0 size-full appearance-none opacity-0"
              checked={name === chosen}
              onChange={() => onChange(name)}
            />
            {draw(name)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
