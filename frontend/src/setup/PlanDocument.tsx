import clsx from "clsx";
import type { ReactNode } from "react";
import type { Commands, SetupDraft } from "../api/generated";
import { Prose } from "../planning/parts";
import { Chip, code } from "../ui";
import { EXCLUSIVE, laidOver, lists, openings } from "./parts";

interface PlanDocumentProps {
  plan: SetupDraft;
  hooks: string[];
  /** fresh holds the items that are not approved yet. */
  fresh?: Commands;
  /** own is the plan beneath the settings. A part that differs from it comes from them. */
  own?: Commands;
}

interface Item {
  body: ReactNode;
  fresh?: boolean;
}

/** Approving covers a new item even where the settings take its place, so it is never hidden. */
const withFresh = (shown: string[] = [], fresh: string[] = []) => [
  ...shown,
  ...fresh.filter((item) => !shown.includes(item)),
];

/** PlanDocument draws a setup plan in the order that it runs. */
export function PlanDocument({ plan, hooks, fresh = {}, own = plan }: PlanDocumentProps) {
  const list = (part: keyof typeof lists) => (
    <Part
      key={part}
      {...lists[part]}
      fromSettings={laidOver(plan, own, part)}
      items={withFresh(plan[part], fresh[part]).map((text) => ({
        body: code(text),
        fresh: fresh[part]?.includes(text),
      }))}
    />
  );
  const checks = (plan.checks ?? []).map(({ name, command, exclusive }) => ({
    fresh: fresh.checks?.some((check) => check.name === name),
    body: (
      <>
        <span className="mr-2 font-medium">{name}</span> {code(command)}{" "}
        {exclusive && (
          <span className="tag ml-1" data-tip={EXCLUSIVE}>
            exclusive
          </span>
        )}
      </>
    ),
  }));
  return (
    <>
      <Prose title="Readiness assessment">{plan.summary}</Prose>
      <div className="@container divide-y rounded-lg border bg-card">
        {openings.filter((part) => plan[part]?.length).map(list)}
        {list("inputs")}
        {list("setup")}
        {list("probes")}
        <Part
          title="Checks"
          about="Every change must pass them."
          items={checks}
          empty="None, so a result reads Unverified."
        />
        <Part
          title="Git hooks"
          about="Found in the repository. Read-only."
          items={hooks.map((hook) => ({ body: code(hook) }))}
        />
        {list("hook_checks")}
        {list("teardown")}
        <Part
          title="Run app"
          about="It runs the app for you to try, on $PORT."
          fromSettings={laidOver(plan, own, "dev")}
          items={[...new Set([plan.dev, fresh.dev])]
            .filter(Boolean)
            .map((dev) => ({ body: code(dev), fresh: dev === fresh.dev }))}
        />
      </div>
    </>
  );
}

interface PartProps {
  title: string;
  about: string;
  items: Item[];
  empty?: string;
  fromSettings?: boolean;
}

function Part({ title, about, items, empty, fromSettings }: PartProps) {
  if (items.length === 0 && !empty && !fromSettings) {
    return (
      <section className="flex gap-4 px-3 py-1.5 text-dim">
        <h3 className="w-52 shrink-0" data-tip={about}>
          {title}
        </h3>
        <p className="px-2">None</p>
      </section>
    );
  }
  return (
    <section className="flex flex-col gap-x-4 gap-y-1 px-3 py-2.5 @lg:flex-row">
      <div className="shrink-0 @lg:w-52">
        <h3 className="font-medium">
          {title} {fromSettings && <span className="tag ml-1 font-normal">from the settings</span>}
        </h3>
        <p className="text-sm text-dim">{about}</p>
      </div>
      {items.length === 0 ? (
        <p className="text-dim @lg:px-2">{empty ?? "None"}</p>
      ) : (
        <ul aria-label={title} className="min-w-0 flex-1 space-y-1">
          {[...items.entries()].map(([position, { body, fresh }]) => (
            <li
              key={position}
              className={clsx(
                "flex items-center gap-2 rounded-md border px-2 py-1",
                fresh ? "border-you-line bg-you-bg" : "border-transparent bg-bg",
              )}
            >
              <span className="min-w-0 flex-1 wrap-anywhere">{body}</span>
              {fresh && <Chip tone="attention">New</Chip>}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
