import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Problem } from "../../api/generated";

interface YamlEditorProps {
  text: string;
  /** checked holds the problems of a text, which typing may have left behind. */
  checked?: { yaml?: string; problems: Problem[] };
  /** sought is the problem whose line the cursor is to go to. */
  sought?: Problem;
  onChange: (text: string) => void;
}

const look = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "var(--text-sm)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px", fontVariantLigatures: "none" },
    ".cm-content": { caretColor: "var(--color-ink)", padding: "8px 0" },
    ".cm-gutters": { background: "var(--color-bg)", color: "var(--color-dim)", borderColor: "var(--color-line)" },
    ".cm-tooltip": { background: "var(--color-card)", borderColor: "var(--color-edge)" },
    ".cm-lintRange-error": { backgroundColor: "var(--color-bad-bg)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, fontWeight: "700" },
      { tag: [tags.comment, tags.punctuation], color: "var(--color-dim)" },
    ]),
  ),
];

/** given marks a change that the user did not type. */
const given = Annotation.define<true>();

const lineOf = ({ state: { doc } }: EditorView, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

/** Tab is left to move the focus. Ctrl or ⌘ with ] and [ indent. */
export function YamlEditor({ text, checked, sought, onChange }: YamlEditorProps) {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const report = useEffectEvent(onChange);
  const firstText = useEffectEvent(() => text);
  useEffect(() => {
    const view = new EditorView({
      parent: frame.current ?? undefined,
      doc: firstText(),
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        yaml(),
        look,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "YAML", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(given))) report(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: given.of(true) });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    // Marks move along with the text, so those of the last check stay in place until the next.
    if (!view || !checked || (checked.problems.length > 0 && checked.yaml !== view.state.doc.toString())) return;
    const marks = checked.problems.map(({ line, message }): Diagnostic => {
      const { from, to, text } = lineOf(view, line);
      return { from: from + Math.max(0, text.search(/\S/)), to, message, severity: "error" };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [checked]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !sought) return;
    view.dispatch({ selection: { anchor: lineOf(view, sought.line).to }, scrollIntoView: true });
    view.focus();
  }, [sought]);

  return <div ref={frame} className="h-full" />;
}
