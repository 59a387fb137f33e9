import { ChevronLeft } from "lucide-react";
import { navigate } from "../navigation";
import { keys } from "../palette/keys";
import { Button } from "../ui";

export function BackToBoard({ project }: { project: string }) {
  return (
    <Button
      variant="ghost"
      icon={ChevronLeft}
      className="-mr-1 -ml-2 gap-0.5! pr-2! pl-1!"
      keys={keys.board}
      tip="Back to the board"
      onClick={() => navigate({ view: "board", project })}
    >
      Board
    </Button>
  );
}
