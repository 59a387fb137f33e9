import { Ellipsis } from "lucide-react";
import type { Ticket } from "../api/generated";
import { ControlButton, controlItem, LanePicker } from "../controls";
import { IssueChip } from "../intake/IssueChip";
import { projectOfKey } from "../navigation";
import { RunAppButton } from "../review/app/RunApp";
import { BackToBoard } from "../shell/BackToBoard";
import { Button, Chip, Menu, spendInFull, Ticks } from "../ui";
import { Openers } from "./Openers";

export function Header({ ticketKey, ticket }: { ticketKey: string; ticket?: Ticket }) {
  return (
    <header className="flex h-13 shrink-0 items-center gap-4 border-b px-4">
      <div className="flex min-w-0 items-center gap-3">
        <BackToBoard project={projectOfKey(ticketKey)} />
        <span className="key">{ticketKey}</span>
        {ticket && (
          <>
            <h1 className="truncate text-lg font-semibold" data-tip={ticket.title}>
              {ticket.title}
            </h1>
            {ticket.issue && <IssueChip issue={ticket.issue} />}
            {ticket.chip_label && <Chip tone={ticket.tone}>{ticket.chip_label}</Chip>}
            {ticket.column === "done" ? <Chip>{ticket.caption}</Chip> : <LanePicker card={ticket} />}
          </>
        )}
      </div>
      {ticket && <Actions ticket={ticket} />}
    </header>
  );
}

function Actions({ ticket }: { ticket: Ticket }) {
  const { key, controls, eta } = ticket;
  const figures = [eta && `${eta} left`, spendInFull(ticket.usage)];
  const doing = !ticket.stop && ticket.column !== "done" && ticket.caption !== ticket.phase_title && ticket.caption;
  const revise = controls.find(({ action, disabled }) => action === "revise" && !disabled);
  const buttons = controls.filter(({ place }) => place === "card" || place === "hover");
  return (
    <div className="flex flex-1 items-center justify-end gap-2">
      {/* The caption takes only the room that the title leaves. */}
      <span className="w-0 flex-1 truncate text-right text-dim" data-tip={doing || undefined}>
        <Ticks>{doing || ""}</Ticks>
      </span>
      <span className="mx-1 whitespace-nowrap text-dim tabular-nums empty:hidden">
        {figures.filter(Boolean).join(" · ")}
      </span>
      {revise && <ControlButton ticket={ticket} control={revise} className="max-[1400px]:hidden!" />}
      {buttons.map((control) => (
        <ControlButton
          key={control.label}
          ticket={ticket}
          control={control}
          // A narrow window has room for the icon alone.
          className={control.place === "hover" ? "max-xl:w-8 max-xl:gap-0 max-xl:px-0 max-xl:text-[0px]" : undefined}
          variant={control === controls[0] && control.place === "card" ? "primary" : "plain"}
        />
      ))}
      <RunAppButton ticket={ticket} />
      <div className="-mr-2 flex">
        {ticket.worktree && <Openers ticketKey={key} />}
        <Menu items={controls.filter(({ place }) => place === "menu").map((control) => controlItem(ticket, control))}>
          <Button variant="ghost" icon={Ellipsis} label="More actions" />
        </Menu>
      </div>
    </div>
  );
}
