import clsx from "clsx";
import { type KeyboardEvent, type ReactNode, useId } from "react";
import type { Exchange } from "../../api/generated";
import { Button, GrowingText, Keys } from "../../ui";
import type { Typed } from "../unsaved";
import { answerOf, typedOf } from "./answers";

interface QuestionFieldsProps {
  exchange: Exchange;
  typed: Typed;
  onChange: (typed: Typed) => void;
  /** onEnter is given the answer so far, or the recommended one in place of none. */
  onEnter: (typed: Typed) => void;
  className?: string;
  /** children are further buttons. */
  children: ReactNode;
}

/** focusQuestion goes to a question's recommended option, or to its text field. */
export function focusQuestion(question?: Element | null) {
  const find = (selector: string) => question?.querySelector<HTMLElement>(selector);
  (find(":checked") ?? find("[data-recommended]") ?? find("textarea"))?.focus({ preventScroll: true });
  question?.scrollIntoView({ block: "nearest" });
}

export function QuestionFields({ exchange, typed, onChange, onEnter, className, children }: QuestionFieldsProps) {
  const { id, text, why, form, recommended, follow_up } = exchange;
  const options = form === "text" ? [] : [...new Set(exchange.options)];
  const name = useId();
  const answer = answerOf(exchange, typed);
  const advised = typedOf(exchange, recommended);
  const choose = (option: string) => {
    const others = typed.chosen.filter((chosen) => chosen !== option);
    const flipped = others.length < typed.chosen.length ? others : [...others, option];
    onChange({ ...typed, chosen: form === "single" ? [option] : flipped });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || target instanceof HTMLButtonElement) return;
    // Someone who starts to write means own words, not the app's one-letter shortcuts.
    if (target instanceof HTMLInputElement && /^\p{L}$/u.test(key)) {
      event.stopPropagation();
      event.currentTarget.querySelector("textarea")?.focus();
    }
    const option = target instanceof HTMLInputElement ? options[Number(key) - 1] : undefined;
    if (option === undefined && (key !== "Enter" || shiftKey)) return;
    event.preventDefault();
    // A key that is held down must not answer questions that nobody has read.
    if (repeat) return;
    if (option === undefined) onEnter(answer.length > 0 ? typed : advised);
    else choose(option);
  };
  return (
    <fieldset
      data-question={id}
      aria-labelledby={name}
      className={clsx("group min-w-0 scroll-my-16 space-y-2.5", className)}
      onKeyDown={onKeyDown}
    >
      <div className="space-y-0.5">
        <div className="flex items-baseline gap-2">
          <span className="key">{id}</span>
          <h3 id={name} className="min-w-0 flex-1 text-lg font-semibold wrap-anywhere">
            {text}
          </h3>
          {follow_up && <span className="tag">Follow-up</span>}
        </div>
        <p className="text-dim wrap-anywhere">
          {why}
          {form === "multiple" && " Choose any."}
        </p>
      </div>
      <div className="space-y-1">
        {options.map((option, at) => (
          <label
            key={option}
            className="flex min-h-8 items-center gap-2.5 rounded-md border px-2.5 py-1 hover:border-edge has-checked:border-ink has-checked:bg-bg"
          >
            <input
              type={form === "single" ? "radio" : "checkbox"}
              name={name}
              aria-label={option}
              aria-description={recommended.includes(option) ? "Recommended" : undefined}
              data-recommended={recommended.includes(option) || undefined}
              checked={typed.chosen.includes(option)}
              onChange={() => choose(option)}
            />
            <span className="min-w-0 flex-1 wrap-anywhere">{option}</span>
            {recommended.includes(option) && <span className="text-sm text-dim">Recommended</span>}
            {at < 9 && <Keys keys={String(at + 1)} />}
          </label>
        ))}
        <GrowingText
          aria-label={form === "text" ? "Your answer" : "Your own words"}
          placeholder={{ text: "Your answer", single: "Or in your own words", multiple: "Add your own words" }[form]}
          className={clsx(
            form === "text" && "min-h-14",
            typed.own.trim() && !answer.includes(typed.own) && "line-through",
          )}
          value={typed.own}
          onChange={(event) => onChange({ chosen: form === "single" ? [] : typed.chosen, own: event.target.value })}
        />
      </div>
      {form === "text" && (
        <p className="text-dim wrap-anywhere">
          Recommended: <span className="text-ink">{advised.own}</span>
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button
          size="sm"
          onClick={() => {
            // What the user has written is never typed over.
            const kept = form === "text" && typed.own.includes(advised.own) ? [typed.own] : [typed.own, advised.own];
            onChange({ chosen: advised.chosen, own: kept.filter((words) => words.trim()).join("\n") });
          }}
        >
          Use recommended
        </Button>
        {children}
        <span className="invisible ml-auto flex items-center gap-1.5 text-sm text-dim group-has-[input:focus,textarea:focus]:visible">
          <Keys keys="Enter" />
          {answer.length > 0 ? "goes on" : "takes the recommended"}
        </span>
      </div>
    </fieldset>
  );
}
