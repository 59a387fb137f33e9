import clsx from "clsx";
import { Plus, X } from "lucide-react";
import { createContext, type ReactNode, useContext, useId } from "react";
import type { Problem } from "../../api/generated";
import { Button, GrowingText } from "../../ui";

export const ProblemsContext = createContext<Problem[]>([]);

/** Place is one value of a document. Its path is the one that the backend's problems name. */
export interface Place<T> {
  path: string;
  value: T;
  set: (value: T) => void;
}

const join = (path: string, step: string | number) => (path ? `${path}.${step}` : String(step));

export function field<T, K extends keyof T & string>({ path, value, set }: Place<T>, name: K): Place<T[K]> {
  return { path: join(path, name), value: value[name], set: (next) => set({ ...value, [name]: next }) };
}

type ListPlace<T> = Omit<Place<T[]>, "value"> & { value?: T[] };

export function items<T>({ path, value = [], set }: ListPlace<T>): Place<T>[] {
  return value.map((item, at) => ({ path: join(path, at), value: item, set: (next) => set(value.with(at, next)) }));
}

function useMessage(path: string): string {
  const own = useContext(ProblemsContext).filter((problem) => problem.path === path);
  return own.map(({ message }) => message).join(" ");
}

export function ProblemsAt({ path, id }: { path: string; id?: string }) {
  const message = useMessage(path);
  return message ? (
    <p id={id} className="text-sm text-bad">
      {message}
    </p>
  ) : null;
}

interface TextProps {
  label: string;
  at: Omit<Place<string>, "value"> & { value?: string };
  mono?: boolean;
  className?: string;
}

/** Text is a field without a caption. */
export function Text({ label, at, mono, className }: TextProps) {
  const id = useId();
  const wrong = Boolean(useMessage(at.path));
  return (
    <div className={clsx("min-w-0 space-y-1", className)}>
      <GrowingText
        aria-label={label}
        aria-invalid={wrong}
        aria-describedby={wrong ? id : undefined}
        spellCheck={!mono}
        className={mono ? "font-mono text-sm leading-4.75" : undefined}
        value={at.value ?? ""}
        onChange={(event) => at.set(event.target.value)}
      />
      <ProblemsAt path={at.path} id={id} />
    </div>
  );
}

export function Group({ title, children }: { title: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="cap">{title}</legend>
      {children}
    </fieldset>
  );
}

export const TextGroup = (props: TextProps) => (
  <Group title={props.label}>
    <Text {...props} />
  </Group>
);

interface ListProps<T> {
  /** noun names one item, as in "Add risk". */
  noun: string;
  at: ListPlace<T>;
  blank: T;
  children: (item: Place<T>, position: number) => ReactNode;
}

export function List<T>({ noun, at, blank, children }: ListProps<T>) {
  const { value = [], set } = at;
  return (
    <div className="space-y-1.5">
      {items(at).map((item, index) => (
        <div key={item.path} className="flex gap-1">
          <div className="min-w-0 flex-1">{children(item, index + 1)}</div>
          <Button
            variant="ghost"
            icon={X}
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => set(value.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        variant="ghost"
        size="sm"
        icon={Plus}
        onClick={({ currentTarget }) => {
          set([...value, blank]);
          queueMicrotask(() => {
            const fields = [...(currentTarget.previousElementSibling?.querySelectorAll("textarea") ?? [])];
            fields.find((each) => !each.value)?.focus();
          });
        }}
      >
        Add {noun}
      </Button>
      <ProblemsAt path={at.path} />
    </div>
  );
}

export function Texts({
  title,
  noun,
  at,
  mono,
}: {
  title: string;
  noun: string;
  at: ListPlace<string>;
  mono?: boolean;
}) {
  return (
    <Group title={title}>
      <List noun={noun} at={at} blank="">
        {(item, position) => <Text label={`${title} ${position}`} at={item} mono={mono} />}
      </List>
    </Group>
  );
}

interface ChecklistProps<T> {
  title: string;
  at: Place<T[]>;
  options: [value: T, label: string][];
}

/** Checklist picks any of some options. A value that is none of them is listed too, so that it can be taken out. */
export function Checklist<T extends string | number>({ title, at: { path, value, set }, options }: ChecklistProps<T>) {
  const all = new Map([
    ...options,
    ...value.filter((one) => !options.some(([known]) => known === one)).map((one) => [one, ""] as const),
  ]);
  if (all.size === 0) return null;
  return (
    <Group title={title}>
      {[...all].map(([one, label]) => (
        <label key={one} className="flex min-h-6 items-center gap-2">
          <input
            type="checkbox"
            checked={value.includes(one)}
            onChange={({ target }) => set(target.checked ? [...value, one] : value.filter((other) => other !== one))}
          />
          <span className="key">{one}</span> <span className="min-w-0 wrap-anywhere">{label}</span>
        </label>
      ))}
      <ProblemsAt path={path} />
    </Group>
  );
}
