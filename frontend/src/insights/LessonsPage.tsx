import { Lightbulb } from "lucide-react";
import { useCall, useRemembered, useSend } from "../api";
import type { Lesson } from "../api/generated";
import { Ago, Button, Empty, ErrorNote, ReadState, Textarea } from "../ui";

export function LessonsPage({ project }: { project: string }) {
  const read = useCall("Lessons", { project });
  const lessons = read.data;
  if (!lessons) return <ReadState bare of={read} what="the lessons" />;
  const groups = [
    {
      title: "Offered",
      hint: "No agent reads these until you accept them. Cut each down to what will matter again.",
      of: lessons.offered,
    },
    { title: "Accepted", hint: "Every new conversation in this project reads these.", of: lessons.accepted },
  ].filter(({ of }) => of.length > 0);
  if (groups.length === 0) {
    return (
      <Empty icon={Lightbulb} title="No lessons yet">
        When a step succeeds after a failed attempt, what went wrong is offered here as a note for later runs.
      </Empty>
    );
  }
  return groups.map(({ title, hint, of }) => (
    <section key={title} aria-label={title} className="space-y-2">
      <h2 className="font-semibold">{title}</h2>
      <p className="-mt-2 text-sm text-dim">{hint}</p>
      {of.map((lesson) => (
        <LessonForm key={lesson.id} project={project} lesson={lesson} limit={lessons.limit} />
      ))}
    </section>
  ));
}

function LessonForm({ project, lesson, limit }: { project: string; lesson: Lesson; limit: number }) {
  const { id, accepted } = lesson;
  const [typed, setTyped] = useRemembered<string | undefined>(`lesson:${project}:${id}`, undefined);
  const accept = useSend("AcceptLesson");
  const drop = useSend("DropLesson");
  const text = typed ?? lesson.text;
  const length = [...text].length;
  const forget = () => setTyped(undefined);
  return (
    <div className="box space-y-2">
      <Textarea aria-label={`Lesson ${id}`} rows={3} value={text} onChange={(event) => setTyped(event.target.value)} />
      <ErrorNote error={accept.error ?? drop.error} />
      <div className="flex items-center gap-2 text-sm text-dim">
        <span className="key">{lesson.from}</span>·<Ago time={lesson.at} />
        <span className={`ml-auto tabular-nums ${length > limit ? "text-bad" : ""}`}>
          {length} / {limit}
        </span>
        <Button
          size="sm"
          className="text-ink"
          busy={drop.isPending}
          onClick={() => drop.mutateAsync({ project, id }).then(forget, noted)}
        >
          {accepted ? "Remove" : "Reject"}
        </Button>
        <Button
          size="sm"
          variant="primary"
          busy={accept.isPending}
          disabled={accepted && text === lesson.text && "Edit the text first."}
          onClick={() => accept.mutateAsync({ project, id, text }).then(forget, noted)}
        >
          {accepted ? "Save" : "Accept"}
        </Button>
      </div>
    </div>
  );
}

/** The form's ErrorNote shows the refusal. */
const noted = () => undefined;
