import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../api";
import type { Permissions } from "../api/generated";
import { Button, Confirm, ErrorNote } from "../ui";

const choices: [Permissions, string, string][] = [
  ["supervised", "Run Supervised", "Agents ask before each edit and command."],
  ["edits", "Allow edits", "Agents edit their worktree and run the project's commands, and ask for all else."],
  ["autonomous", "Run unconfined", "Agents never ask."],
];

interface UnsandboxedChoiceProps {
  project: string;
  chosen?: Permissions;
  onChosen: () => unknown;
}

/** UnsandboxedChoice sets what a project's agents may do unasked where no sandbox works. */
export function UnsandboxedChoice({ project, chosen, onChosen }: UnsandboxedChoiceProps) {
  const [confirming, setConfirming] = useState(false);
  const allow = async (permissions: Permissions) => {
    await call("Allow", { project, gate: "sandbox", subject: "none", permissions });
    await onChosen();
  };
  const choose = useMutation({ mutationFn: allow });
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {choices.map(([permissions, label, hint]) => (
          <Button
            key={permissions}
            size="sm"
            tip={hint}
            variant={permissions === chosen ? "primary" : "plain"}
            aria-pressed={chosen && permissions === chosen}
            onClick={() => (permissions === "autonomous" ? setConfirming(true) : choose.mutate(permissions))}
          >
            {label}
          </Button>
        ))}
      </div>
      <ErrorNote error={choose.error} />
      {confirming && (
        <Confirm
          danger
          title="Run unconfined?"
          description="This project's agents will do anything that you can do on this machine, without asking."
          action="Run unconfined"
          onConfirm={() => allow("autonomous")}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
