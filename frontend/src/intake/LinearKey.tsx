import { type FormEvent, useState } from "react";
import { call, useSend } from "../api";
import { Button, Confirm, ErrorNote, Field, Input, toast } from "../ui";

export function LinearKey() {
  const [key, setKey] = useState("");
  const [removing, setRemoving] = useState(false);
  const save = useSend("SaveLinearKey");
  const onSuccess = () => {
    setKey("");
    toast("The system's keyring holds the key for Linear.");
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (key.trim()) save.mutate({ key }, { onSuccess });
  };
  return (
    <form aria-label="Linear API key" className="box space-y-3 p-4" onSubmit={submit}>
      <p className="text-dim">
        With Intake on, Ropewalk reads Linear's issues with a personal API key from the system's keyring, or from{" "}
        <code className="font-mono text-sm">LINEAR_API_KEY</code>. Read access is enough. Agents never see the key.
      </p>
      <div className="flex items-end gap-3">
        <Field label="API key" className="flex-1">
          <Input type="password" value={key} onChange={(event) => setKey(event.target.value)} />
        </Field>
        <Button type="submit" variant="primary" disabled={!key.trim() && "Enter a key first."} busy={save.isPending}>
          Save key
        </Button>
      </div>
      <ErrorNote error={save.error} />
      <Button size="sm" variant="danger" onClick={() => setRemoving(true)}>
        Remove saved key
      </Button>
      {removing && (
        <Confirm
          danger
          title="Remove the key for Linear?"
          description="It is deleted from the system's keyring. A key from the environment still applies."
          action="Remove key"
          onConfirm={() => call("SaveLinearKey", { key: "" }).then(() => toast("The keyring holds no key for Linear."))}
          onClose={() => setRemoving(false)}
        />
      )}
    </form>
  );
}
