import { useState } from "react";
import { Button, Confirm } from "../ui";
import type { DraftForm } from "./form";

/** DiscardButton is the only way to lose what was typed; closing a sheet keeps it. */
export function DiscardButton({ form }: { form: DraftForm }) {
  const [asking, setAsking] = useState(false);
  if (!form.changed) return null;
  return (
    <div className="mr-auto -ml-3">
      <Button
        variant="ghost"
        tip="Closing keeps what you have typed. This throws it away."
        onClick={() => setAsking(true)}
      >
        Discard
      </Button>
      {asking && (
        <Confirm
          danger
          title="Discard what you have typed?"
          action="Discard"
          dismiss="Keep it"
          onConfirm={() => {
            setAsking(false);
            form.forget();
          }}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
