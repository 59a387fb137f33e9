import type { ReactNode } from "react";
import { useCall } from "../api";
import { Chip, capital, ReadState } from "../ui";

/** SystemStatus reports on git and the sandbox. Unless it is brief, it adds the version and the data folder. */
export function SystemStatus({ brief }: { brief?: boolean }) {
  const read = useCall("Machine", {});
  const machine = read.data;
  if (!machine) return !(brief && read.error) && <ReadState bare of={read} what="the system" />;
  const { mechanism, exposed, remedy } = machine.sandbox;
  const confined = mechanism !== "none";
  return (
    <section aria-label="This computer" className="space-y-1.5">
      <h2 className="cap">This computer</h2>
      <dl className="divide-y rounded-lg border bg-card">
        <Fact name="Git">
          <p className="flex items-center gap-2">
            <Chip tone={machine.git ? "ok" : "danger"}>{machine.git ? "Found" : "Missing"}</Chip>
            {machine.git || "Install git, then start Ropewalk again."}
          </p>
        </Fact>
        <Fact name="Sandbox">
          <p className="flex items-center gap-2">
            <Chip tone={confined ? "ok" : "attention"}>{confined ? "On" : "Off"}</Chip>
            {confined ? `${capital(mechanism)} confines agents, checks and hooks.` : "No sandbox works here."}
          </p>
          {exposed?.map((sentence) => (
            <p key={sentence} className="text-sm text-dim">
              {sentence}
            </p>
          ))}
          {remedy && <p className="text-sm">{remedy}</p>}
        </Fact>
        {!brief && (
          <>
            <Fact name="Version">{machine.version}</Fact>
            <Fact name="Data folder">
              <code className="font-mono text-sm">{machine.data}</code>
            </Fact>
          </>
        )}
      </dl>
    </section>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className="flex gap-3 px-3 py-2.5">
      <dt className="w-24 shrink-0 font-medium">{name}</dt>
      <dd className="min-w-0 space-y-1 wrap-anywhere">{children}</dd>
    </div>
  );
}
