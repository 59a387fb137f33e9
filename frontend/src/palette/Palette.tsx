import { Command as List } from "cmdk";
import { Search } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState } from "react";
import { useCall } from "../api";
import type { Card, Hit } from "../api/generated";
import { openCard } from "../navigation";
import { Chip, ErrorNote, Keys } from "../ui";
import { Modal } from "../ui/Dialog";
import { type Command, commands } from "./commands";

const GROUP =
  "**:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:pt-2 **:[[cmdk-group-heading]]:pb-1 **:[[cmdk-group-heading]]:truncate";
const ITEM =
  "flex min-h-9 cursor-default items-center gap-3 rounded-md px-2.5 py-1.5 select-none aria-disabled:text-dim aria-selected:bg-mute";

interface PaletteProps {
  /** card is the ticket whose actions come first. */
  card?: Card;
  searchOnly?: boolean;
  onClose: () => void;
}

const idOf = ({ group, label }: Command) => `${group}: ${label}`;

/** Each typed word must start a word of the label, so that a search for a ticket rarely lands on a command. */
function matches({ label }: Command, text: string) {
  const wordsOf = (phrase: string) => phrase.toLowerCase().split(/[\s()-]+/);
  return wordsOf(text).every((typed) => wordsOf(label).some((word) => word.startsWith(typed)));
}

/** Palette runs any command, and finds tickets in every project by key, title, text or artifact. */
export function Palette({ card, searchOnly, onClose }: PaletteProps) {
  const [typed, setTyped] = useState("");
  const [moved, setMoved] = useState<string>();
  const text = typed.trim();
  const search = useCall("Search", { text }, { enabled: Boolean(text), keep: true });
  const hits = text ? (search.data ?? []) : [];
  const offered = searchOnly ? [] : commands(card).filter((command) => matches(command, text));
  const ids = [...offered.filter(({ disabled }) => !disabled).map(idOf), ...hits.map((hit) => hit.card.key)];
  const title = searchOnly ? "Search" : "Command palette";
  const choose = (run: () => unknown) => {
    onClose();
    run();
  };
  return (
    <Modal width="md" onClose={onClose}>
      <Radix.Title className="sr-only">{title}</Radix.Title>
      <List
        loop
        label={title}
        shouldFilter={false}
        vimBindings={false}
        value={moved && ids.includes(moved) ? moved : (ids[0] ?? "")}
        onValueChange={setMoved}
        className="flex min-h-0 flex-col"
      >
        <div className="flex shrink-0 items-center gap-2.5 border-b px-4">
          <Search aria-hidden className="size-4 text-dim" />
          <List.Input
            placeholder={searchOnly ? "Search titles, texts and artifacts" : "Search tickets, or type a command"}
            className="h-12 min-w-0 flex-1 text-lg outline-none"
            value={typed}
            onValueChange={(next) => {
              setTyped(next);
              setMoved(undefined);
            }}
          />
          <Keys keys="Esc" />
        </div>
        <List.List
          label="Results"
          hidden={offered.length + hits.length === 0}
          className="max-h-105 scroll-py-8 overflow-y-auto p-1.5"
        >
          {[...new Set(offered.map(({ group }) => group))].map((group) => (
            <List.Group key={group} value={group} className={GROUP} heading={<Heading group={group} card={card} />}>
              {offered
                .filter((command) => command.group === group)
                .map((command) => (
                  <List.Item
                    key={command.label}
                    value={idOf(command)}
                    disabled={Boolean(command.disabled)}
                    className={ITEM}
                    onSelect={() => choose(command.run)}
                  >
                    <span className="max-w-full shrink-0 truncate">{command.label}</span>
                    <span className="flex-1 truncate text-sm">{command.disabled}</span>
                    {command.keys && <Keys keys={command.keys} />}
                  </List.Item>
                ))}
            </List.Group>
          ))}
          {hits.length > 0 && (
            <List.Group value="tickets" className={GROUP} heading={<Heading group="Tickets" />}>
              {hits.map((hit) => (
                <HitItem key={hit.card.key} hit={hit} onSelect={() => choose(() => openCard(hit.card))} />
              ))}
            </List.Group>
          )}
        </List.List>
        <ErrorNote error={search.error} className="m-3" />
        {offered.length + hits.length === 0 && !search.error && (
          <p role="status" className="px-4 py-8 text-center text-dim wrap-anywhere">
            {text && !search.isPending ? `Nothing matches “${text}”.` : "Type a key, or words from any ticket."}
          </p>
        )}
      </List>
    </Modal>
  );
}

function Heading({ group, card }: { group: string; card?: Card }) {
  return (
    <span className="text-sm font-medium text-dim">
      {group} {group === card?.key && <span className="font-normal">{card.title}</span>}
    </span>
  );
}

function HitItem({ hit: { card, excerpt }, onSelect }: { hit: Hit; onSelect: () => void }) {
  return (
    <List.Item value={card.key} className={ITEM} onSelect={onSelect}>
      <span className="key min-w-16">{card.key}</span>
      <span className="min-w-0 flex-1">
        <span className="block truncate">{card.title}</span>
        {excerpt && <span className="block truncate text-sm text-dim">{excerpt}</span>}
      </span>
      <Chip tone={card.tone}>{card.archived ? "Archived" : card.chip_label || card.phase_title}</Chip>
    </List.Item>
  );
}
