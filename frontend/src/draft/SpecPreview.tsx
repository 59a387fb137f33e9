import { type ReactNode, useState } from "react";
import { Button, Dialog, Markdown, Scrollable } from "../ui";

/** More than this never fits the preview. */
const PREVIEWED = 1500;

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
      <div inert className="max-h-32 overflow-hidden mask-b-from-26 mask-b-to-32">
        <Markdown>{spec.slice(0, PREVIEWED)}</Markdown>
      </div>
      <Dialog open={whole} width="lg" title="Spec" onClose={() => setWhole(false)}>
        <Scrollable data-autofocus className="outline-none">
          <Markdown>{spec}</Markdown>
        </Scrollable>
      </Dialog>
    </section>
  );
}
