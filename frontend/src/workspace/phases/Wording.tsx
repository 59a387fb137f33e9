import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import type { ChangeEvent } from "react";
import { call, useRemembered } from "../../api";
import type { FinalCommit, Ticket, WordingRequest } from "../../api/generated";
import { Button, code, Document, ErrorNote, Field, Input, Markdown, Section, Textarea, toast } from "../../ui";

type Text = Omit<WordingRequest, "key">;

/** useUnsavedWording is the text that the user is part-way through editing, if any. */
export const useUnsavedWording = (key: string) => useRemembered<Text | undefined>(`wording:${key}`, undefined);

/** Wording shows the commit message and the pull request's text, and edits them while that is allowed. */
export function Wording({ ticket, final }: { ticket: Ticket; final: FinalCommit }) {
  const { key, can_reword, pull_request, edited_on_github } = ticket;
  const shown = { ...final, ...edited_on_github };
  const { message, title, body } = shown;
  const [text, setText] = useUnsavedWording(key);
  const save = useMutation({
    mutationFn: async (text: Text) => {
      // What is left as it was stays the app's to write, and replaces no edit made on GitHub.
      const own = (name: keyof Text) => (text[name] === shown[name] ? ticket.wording[name] : text[name]);
      await call("SetWording", { key, message: own("message"), title: own("title"), body: own("body") });
      setText(undefined);
      toast("Saved. The commit is made again with your text.");
    },
  });
  if (!text || !can_reword) {
    return (
      <Document>
        <Section
          title="Commit message"
          after={
            can_reword && (
              <Button size="sm" icon={Pencil} onClick={() => setText({ message, title, body })}>
                Edit text
              </Button>
            )
          }
        >
          <p className="box">{code(message)}</p>
        </Section>
        {pull_request > 0 && (
          <Section title={edited_on_github ? "Pull request, as edited on GitHub" : "Pull request"}>
            <div className="box space-y-2">
              <p className="border-b pb-2 text-lg font-semibold wrap-anywhere">{title}</p>
              <Markdown>{body}</Markdown>
            </div>
          </Section>
        )}
      </Document>
    );
  }
  const bind = (name: keyof Text) => ({
    value: text[name],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setText({ ...text, [name]: event.target.value }),
  });
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b px-4 py-2">
        <span className="flex-1 text-sm text-dim">Unsaved, and kept if you quit.</span>
        <Button onClick={() => setText(undefined)}>Discard edits</Button>
        <Button variant="primary" busy={save.isPending} onClick={() => save.mutate(text)}>
          Save text
        </Button>
      </div>
      <Document>
        <ErrorNote error={save.error} />
        <Field label="Commit message">
          <Textarea autoFocus rows={6} className="font-mono text-sm" {...bind("message")} />
        </Field>
        {pull_request > 0 && (
          <>
            <Field label="Pull request title">
              <Input {...bind("title")} />
            </Field>
            <Field label="Pull request text" hint="Markdown.">
              <Textarea rows={14} className="font-mono text-sm" {...bind("body")} />
            </Field>
          </>
        )}
      </Document>
    </>
  );
}
