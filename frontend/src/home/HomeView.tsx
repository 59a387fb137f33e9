import { Coffee, Search } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useCall, useRemembered } from "../api";
import type { Card, Happening, ProjectSummary } from "../api/generated";
import { Buttons } from "../board/CardView";
import { drawnCards, noteCardFocus, restoreCardFocus } from "../board/focus";
import { resumeAll } from "../board/loop";
import { openCard, openTicket } from "../navigation";
import { ProjectBadge } from "../projects/ProjectBadge";
import { show } from "../shell/overlays";
import { Ago, Button, Chip, Empty, ReadState } from "../ui";

/** HomeView lists what needs the user across all projects, and what happened while they were away. */
export function HomeView({ projects }: { projects: ProjectSummary[] }) {
  const [since, setSince] = useRemembered<string | undefined>("home:seen", undefined);
  const read = useCall("Home", { since }, { keep: true });
  const { data: home, isPending } = read;
  useEffect(() => {
    if (!isPending) restoreCardFocus();
  }, [isPending]);
  const badge = (key: string) => {
    const project = projects.find((project) => project.key === key);
    return project && <ProjectBadge small project={project} />;
  };
  const rows = (cards: Card[]) =>
    cards.map((card) => <CardRow key={card.key} card={card} badge={badge(card.project)} />);
  const resume = () => new Set(home?.stopped.map((card) => card.project)).forEach(resumeAll);
  const away = home?.away ?? [];
  return (
    <>
      <header className="flex h-13 shrink-0 items-center justify-between border-b px-4">
        <h1 className="text-lg font-semibold">Home</h1>
        <Button icon={Search} keys="Mod K" tip="Search tickets, or run a command" onClick={() => show.palette()}>
          Search
        </Button>
      </header>
      <div data-cards className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-220 space-y-7 px-6 py-6">
          <ReadState bare of={read} what="Home" />
          {home?.count === 0 && (
            <Empty icon={Coffee} title="Nothing needs you">
              Questions, gates, failures and finished work from every project gather here.
            </Empty>
          )}
          {home && home.count > 0 && (
            <Group title="Needs you" count={home.count}>
              {rows(home.needs_you)}
              {home.count > home.needs_you.length && (
                <li className="px-3 py-2.5 text-dim">
                  {home.count - home.needs_you.length} more wait on their boards.
                </li>
              )}
            </Group>
          )}
          {home && home.stopped.length > 0 && (
            <Group
              title="Stopped"
              action={
                <Button size="sm" tip="Re-queue every stopped ticket. This costs no attempt." onClick={resume}>
                  Resume All
                </Button>
              }
            >
              {rows(home.stopped)}
            </Group>
          )}
          {away.length > 0 && (
            <Group
              title="While you were away"
              action={
                <Button size="sm" onClick={() => setSince(away[0]?.at)}>
                  Mark as seen
                </Button>
              }
            >
              {away.map((event) => (
                <EventRow key={event.id} event={event} badge={badge(event.project)} />
              ))}
            </Group>
          )}
        </div>
      </div>
    </>
  );
}

interface GroupProps {
  title: string;
  count?: number;
  action?: ReactNode;
  children: ReactNode;
}

function Group({ title, count, action, children }: GroupProps) {
  return (
    <section aria-label={title} className="space-y-2">
      <div className="flex h-6 items-center gap-2">
        <h2 className="font-semibold">{title}</h2>
        <span className="flex-1 text-dim tabular-nums">{count}</span>
        {action}
      </div>
      <ul className="divide-y overflow-hidden rounded-lg border bg-card">{children}</ul>
    </section>
  );
}

const ROW = "relative flex items-center gap-3 px-3 py-2 hover:bg-bg";
const COVERING =
  "block max-w-full truncate text-left outline-none after:absolute after:inset-0 after:rounded-lg after:-outline-offset-2 after:outline-ink focus-visible:after:outline-2";

function CardRow({ card, badge }: { card: Card; badge: ReactNode }) {
  return (
    <li
      ref={(element) => void (element && drawnCards.set(element, card))}
      data-card={card.key}
      className={ROW}
      onFocus={() => noteCardFocus(card.key)}
    >
      {badge}
      <span className="key min-w-16">{card.key}</span>
      <div className="min-w-0 flex-1 space-y-0.5">
        <button type="button" className={`${COVERING} font-medium`} onClick={() => openCard(card)}>
          {card.title}
        </button>
        <p className="flex items-center gap-2 text-sm text-dim">
          <Chip tone={card.tone}>{card.chip_label}</Chip>
          <span className="truncate">{card.caption}</span>·<Ago time={card.updated_at} />
        </p>
      </div>
      {card.verdict && <Chip tone={card.verified ? "ok" : "plain"}>{card.verdict}</Chip>}
      <Buttons card={card} />
    </li>
  );
}

function EventRow({ event, badge }: { event: Happening; badge: ReactNode }) {
  return (
    <li className={ROW}>
      {badge}
      <span className="key min-w-16">{event.key}</span>
      <button type="button" className={`${COVERING} max-w-1/2! shrink-0`} onClick={() => openTicket(event.key)}>
        {event.title}
      </button>
      <span className="min-w-0 flex-1 truncate text-dim">{event.text}</span>
      <span className="text-sm text-dim">
        <Ago time={event.at} />
      </span>
    </li>
  );
}
