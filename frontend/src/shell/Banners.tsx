import { SquareTerminal } from "lucide-react";
import { useTransition } from "react";
import { host, useCall } from "../api";
import { unwrap } from "../api/call";
import { DraftingBanners } from "../setup/DraftingBanners";
import { Button, ErrorNote, toastError } from "../ui";
import { readStatus, status } from "./status";

export const takeOverEngine = () => host().TakeOver().then(unwrap).then(readStatus, toastError);

/** Banners says what is true of the whole window: another process holds the engine, or it cannot save. */
export function Banners() {
  const { remote } = status.use();
  const trouble = useCall("Live", {}).data?.trouble;
  const [busy, start] = useTransition();
  return (
    <>
      {remote && (
        <div role="status" className="flex shrink-0 items-center gap-2 border-b bg-side px-4 py-1.5">
          <SquareTerminal aria-hidden className="text-dim" />
          <p className="min-w-0 flex-1">
            <code className="font-mono text-sm">rope run</code> is running the engine. Its agents carry on if you close
            this window.
          </p>
          <Button
            size="sm"
            tip="End rope run and run the engine here. Its agents stop, and their worktrees are kept."
            busy={busy}
            onClick={() => start(takeOverEngine)}
          >
            Take over
          </Button>
        </div>
      )}
      <DraftingBanners />
      <ErrorNote error={trouble} className="shrink-0 rounded-none! border-b" />
    </>
  );
}
