import { type ReactNode, useState } from "react";
import { Button, Dialog, Markdown, Scrollable } from "../ui";

/** A spec can be megabytes long, and only See more draws it all. */
const PREVIEWED = 10_000;

/** SpecPreview shows the start of a carried spec, read-only. Children are further buttons. */
export function SpecPreview({ spec, children }: { spec: string; children?: ReactNode }) {
  const [whole, setWhole] = useState(false);
  return (
    <section aria-label="Spec" className="box space-y-1.5">
      <div className="-mt-1 -mr-2 flex items-center">
        <h3 className="cap flex-1">Spec</h3>
        <Button variant="ghost" size="sm" onClick={() => setWhole(true)}>
          See more
        </Button>
        {children}
      </div>
      <Scrollable className="max-h-32 overflow-y-auto">
        <Markdown>{spec.length > PREVIEWED ? `${spec.slice(0, PREVIEWED)}…` : spec}</Markdown>
      </Scrollable>
      <Dialog open={whole} width="lg" title="Spec" onClose={() => setWhole(false)}>
        <Scrollable data-autofocus className="outline-none">
          <Markdown>{spec}</Markdown>
        </Scrollable>
      </Dialog>
    </section>
  );
}
