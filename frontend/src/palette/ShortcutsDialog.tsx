import { Dialog, Keys } from "../ui";
import { keys } from "./keys";

const groups = {
  Anywhere: {
    "Command palette": keys.palette,
    "Search tickets": keys.search,
    "Go to Home": keys.home,
    "Go to a project": "Mod 1–9",
    Settings: keys.settings,
    "Submit a sheet": "Mod Enter",
    "Close, or go back": "Esc",
    "Quit without asking": "Mod Q",
    "This list": keys.help,
  },
  "In a project": {
    "New draft": keys.newDraft,
    "Play or pause the Loop": keys.loop,
    "Go to the board": keys.board,
    "Only what needs you": keys.needsYou,
    "Only what is advancing": keys.advancing,
    "Only what is in the Loop": keys.inLoop,
    "Show or hide archived": keys.archived,
  },
  "On a card": {
    "Move between cards": "← ↑ ↓ →",
    "Next and previous": "J K",
    Open: "Enter",
    "Reach its controls": "Tab",
    "All its actions": keys.palette,
    "Edit a draft": keys.edit,
  },
};

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog width="lg" title="Keyboard shortcuts" onClose={onClose}>
      <div className="grid grid-cols-3 gap-8">
        {Object.entries(groups).map(([title, shortcuts]) => (
          <section key={title} className="space-y-2">
            <h3 className="cap">{title}</h3>
            <dl className="space-y-2">
              {Object.entries(shortcuts).map(([action, pressed]) => (
                <div key={action} className="flex items-center justify-between gap-2">
                  <dt>{action}</dt>
                  <dd className="flex">
                    <span className="sr-only">{pressed}</span>
                    <Keys keys={pressed} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
