import clsx from "clsx";
import { Ellipsis, GitPullRequest } from "lucide-react";
import { memo, useEffect, useState } from "react";
import type { Card } from "../api/generated";
import { ControlButton, LanePicker } from "../controls";
import { Conflicts } from "../course/Conflicts";
import { IssueChip } from "../intake/IssueChip";
import { builds } from "../kinds";
import { openCard } from "../navigation";
import { Button, Chip, Countdown, capital, Link, Menu, spend, Ticks, useContextMenu } from "../ui";
import { CIChip } from "./CIChip";
import { cardMenu } from "./cardMenu";
import { drawnCards, noteCardFocus, restoreCardFocus } from "./focus";

const MOST_LABELS = 4;
const MOST_SPACED_BEADS = 24;
// Never "visible": that would show through the view that hides the board, as WebKit leaves the focus on the card.
const ON_HOVER = "not-group-focus-within:not-group-hover:invisible";

export const CardView = memo(({ card, selected }: { card: Card; selected: boolean }) => {
  const items = cardMenu(card);
  const { onContextMenu, menu } = useContextMenu(items);
  // The menu's button shows only under the pointer or the focus, so most cards never need one.
  const [visited, setVisited] = useState(false);
  const draft = card.phase === "draft" && !card.needs_you;
  const done = card.column === "done";
  // The footer links to the pull request.
  const caption = card.caption !== `PR #${card.pull_request}` && card.caption;
  // A pressed control may be gone, or the card may have changed column.
  useEffect(() => restoreCardFocus(card.key), [card]);
  return (
    <article
      ref={(element) => void (element && drawnCards.set(element, card))}
      data-card={card.key}
      aria-label={card.key}
      aria-current={selected || undefined}
      onContextMenu={onContextMenu}
      onPointerOver={() => setVisited(true)}
      onFocus={() => {
        setVisited(true);
        noteCardFocus(card.key);
      }}
      className={clsx(
        "group relative scroll-mx-4 rounded-lg border bg-card p-2.5 pt-9 select-none",
        card.archived && "border-dashed",
        selected ? "border-ink ring-1 ring-ink" : card.needs_you ? "border-you-line" : "hover:border-edge",
      )}
    >
      {/* The title comes first for the keyboard, and its button covers the whole card. */}
      <h3>
        <button
          type="button"
          className="block w-full text-left outline-none after:absolute after:-inset-px after:rounded-lg after:outline-ink focus-visible:after:outline-2"
          onClick={() => openCard(card)}
        >
          <span className={clsx("line-clamp-3 font-medium wrap-anywhere", done && "text-dim")}>{card.title}</span>
        </button>
      </h3>
      <div className="pointer-events-none absolute inset-x-2.5 top-2.5 flex h-5 items-center gap-1.5 [&>button]:pointer-events-auto">
        <span className="key">{card.key}</span>
        <span className="min-w-0 flex-1 truncate text-sm text-dim">
          {/* A kind that is still Auto would read as the lane of that name. */}
          {[card.kind !== "auto" && capital(card.kind), card.priority !== 3 && `P${card.priority}`]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {visited && (
          <Menu items={items}>
            <Button
              variant="ghost"
              size="sm"
              icon={Ellipsis}
              label="Card actions"
              className="-mx-1 hidden! group-focus-within:flex! group-hover:flex! aria-expanded:flex!"
            />
          </Menu>
        )}
        {card.archived ? <span className="tag h-5">Archived</span> : !done && <LanePicker card={card} />}
      </div>
      {(card.issue || card.labels.length > 0) && <Labels card={card} />}
      <div className={clsx("mt-1.5 flex items-center gap-x-1.5 gap-y-1 text-sm text-dim", !draft && "flex-wrap")}>
        {card.chip_label && <Chip tone={card.tone}>{card.chip_label}</Chip>}
        {caption && (
          <span className={clsx(draft ? "flex-1 truncate" : "line-clamp-2 wrap-anywhere")}>
            <Ticks>{caption}</Ticks>
          </span>
        )}
        {draft && <Buttons card={card} />}
      </div>
      {card.relation && <p className="mt-1.5 truncate text-sm text-dim">{card.relation}</p>}
      {(card.remark || card.until) && (
        <p className="mt-1.5 line-clamp-2 text-sm text-dim wrap-anywhere">
          {card.remark}
          {card.until && (
            <>
              {" "}
              Resumes in <Countdown until={card.until} />
            </>
          )}
        </p>
      )}
      <Conflicts card={card} />
      {card.proof && <p className="mt-1.5 text-sm text-dim">Proof: {card.proof}</p>}
      {card.beads > 1 && !card.verdict && !done && <Beads card={card} />}
      {!draft && <Footer card={card} />}
      {menu}
    </article>
  );
});

function Labels({ card: { issue, labels } }: { card: Card }) {
  return (
    <div className="mt-1.5 flex flex-wrap items-center gap-1">
      {issue && <IssueChip issue={issue} />}
      {labels.slice(0, MOST_LABELS).map((label) => (
        <span key={label} className="max-w-full truncate rounded bg-mute px-1.5 text-xs text-dim">
          {label}
        </span>
      ))}
      {labels.length > MOST_LABELS && <span className="text-xs text-dim">+{labels.length - MOST_LABELS}</span>}
    </div>
  );
}

function Beads({ card: { beads, beads_done, running } }: { card: Card }) {
  const segment = (bead: number) =>
    bead < beads_done ? "bg-ok" : bead === beads_done && running ? "bg-go/30" : "bg-line";
  return (
    <div
      role="progressbar"
      aria-label="Beads"
      aria-valuenow={beads_done}
      aria-valuemax={beads}
      className={clsx("mt-2 flex h-1 overflow-hidden rounded-full", beads <= MOST_SPACED_BEADS && "gap-0.5")}
    >
      {[...Array(beads).keys()].map((bead) => (
        <span key={bead} className={clsx("flex-1", segment(bead))} />
      ))}
    </div>
  );
}

/** progressOf is the most telling figure that the caption has not given already. */
function progressOf({ eta, verdict, column, kind, caption, phase_title, beads, beads_done }: Card) {
  if (eta || verdict || column === "done" || !builds(kind)) return eta;
  if (!caption.toLowerCase().includes(phase_title.toLowerCase())) return phase_title;
  return beads > 1 && `${beads_done} of ${beads} beads`;
}

function Footer({ card }: { card: Card }) {
  const figures = [progressOf(card), spend(card.usage)].filter(Boolean).join(" · ");
  // Controls that show only under the pointer get no empty row of their own.
  const bare = !figures && !card.verdict && !card.pull_request && card.controls.some(({ place }) => place === "hover");
  return (
    <div
      className={clsx(
        "flex flex-wrap items-center gap-x-2 gap-y-1.5 text-sm text-dim empty:hidden",
        bare && !card.open_label ? "pointer-events-none absolute right-2 bottom-2" : "mt-1.5",
      )}
    >
      {card.verdict && <Chip tone={card.verified ? "ok" : "plain"}>{card.verdict}</Chip>}
      {card.pull_request > 0 && (
        <Link href={card.pull_request_url} className="relative flex items-center gap-1 hover:text-ink hover:underline">
          <GitPullRequest aria-hidden className="size-3" />#{card.pull_request}
        </Link>
      )}
      <CIChip pull={card.pull} />
      {figures && <span className="tabular-nums">{figures}</span>}
      <Buttons card={card} />
    </div>
  );
}

/** Buttons holds a card's own controls. Of the answers to a stop, only merging needs no more than the card shows. */
export function Buttons({ card }: { card: Card }) {
  const controls = card.controls.filter(
    ({ place, action }) => place === "card" || place === "hover" || action === "merge",
  );
  if (controls.length === 0 && !card.open_label) return null;
  return (
    <div className="pointer-events-none relative ml-auto flex flex-wrap justify-end gap-1 text-ink *:pointer-events-auto">
      {card.open_label && (
        <Button size="sm" onClick={() => openCard(card)}>
          {card.open_label}
        </Button>
      )}
      {controls.map((control) => (
        <ControlButton
          key={control.label}
          size="sm"
          ticket={card}
          control={control}
          iconOnly={control.place === "hover" || controls.length > 2}
          className={clsx(control.place === "hover" && ON_HOVER)}
        />
      ))}
    </div>
  );
}
