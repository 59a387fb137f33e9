import type { ReactNode } from "react";
import type { Exchange } from "../../api/generated";
import { Chip } from "../../ui";

/** ExchangeView is a question as it stands, to be read. Its children are what can be done with it. */
export function ExchangeView({ exchange, children }: { exchange: Exchange; children?: ReactNode }) {
  const { id, text, why, standing, answer, options, recommended, when } = exchange;
  return (
    <div className="flex items-baseline gap-3">
      <span className="key">{id}</span>
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className={standing === "open" ? "font-medium" : "text-dim"}>{text}</p>
        {standing === "open" ? (
          <div className="space-y-0.5 text-sm text-dim">
            <p>{why}</p>
            {when && <p>{`Only if ${when.question} is “${when.option}”.`}</p>}
            {options && <p>Options: {options.join(" · ")}</p>}
            <p>Recommended: {recommended.join(" · ")}</p>
          </div>
        ) : (
          <p className="font-medium whitespace-pre-wrap">
            {answer.length > 0 && <span className="mr-2">{answer.join(" · ")}</span>}
            {standing === "skipped" && answer.length === 0 && <Chip>Skipped</Chip>}
            {standing !== "answered" && answer.length > 0 && <Chip tone="attention">Assumed</Chip>}
          </p>
        )}
      </div>
      {children}
    </div>
  );
}
