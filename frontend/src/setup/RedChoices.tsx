import { useState } from "react";
import { call } from "../api";
import type { Red } from "../api/generated";
import { Button, Chip, Confirm, code, Rows, Section } from "../ui";

/** RedChoices lists what the user chose for checks that are red on the base. */
export function RedChoices({ project, reds }: { project: string; reds: Red[] }) {
  const [asking, setAsking] = useState(false);
  if (reds.length === 0) return null;
  return (
    <Section title="Red on the base">
      <Rows of={reds}>
        {({ name, tests, accepted }) => (
          <>
            <div className="flex items-center justify-between gap-2">
              <span className="font-medium">{name}</span>
              <Chip>{accepted ? "Accepted" : "To be fixed"}</Chip>
            </div>
            <p className="text-dim">
              {code(tests.join("\n")) || "The whole check: its results cannot be read by name."}
            </p>
          </>
        )}
      </Rows>
      <Button size="sm" onClick={() => setAsking(true)}>
        Forget these choices
      </Button>
      {asking && (
        <Confirm
          title="Forget your choices for red checks?"
          description="The next ticket that meets one of these failures stops, and asks you again."
          action="Forget"
          onConfirm={() => call("ForgetReds", { project })}
          onClose={() => setAsking(false)}
        />
      )}
    </Section>
  );
}
