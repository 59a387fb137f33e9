import { type FormEvent, useState } from "react";
import { call, useSend } from "../api";
import { Button, Confirm, ErrorNote, Field, Input, toast } from "../ui";

export function GitHubToken() {
  const [host, setHost] = useState("github.com");
  const [token, setToken] = useState("");
  const [removing, setRemoving] = useState(false);
  const save = useSend("SaveForgeToken");
  const missing = !(host.trim() && token.trim()) && "Enter a host and a token first.";
  const onSuccess = () => {
    setToken("");
    toast(`The system's keyring holds the token for ${host.trim()}.`);
  };
  const remove = async () => {
    await call("SaveForgeToken", { host, token: "" });
    toast(`The system's keyring holds no token for ${host.trim()}.`);
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (!missing) save.mutate({ host, token }, { onSuccess });
  };
  return (
    <form aria-label="GitHub token" className="box space-y-3 p-4" onSubmit={submit}>
      <p className="text-dim">
        Ropewalk opens and merges pull requests with a token from the system's keyring, from the GitHub CLI or from the
        environment. If you are signed in with <code className="font-mono text-sm">gh</code>, there is nothing to do
        here. Agents never see the token.
      </p>
      <div className="flex items-end gap-3">
        <Field label="Host" className="w-44">
          <Input spellCheck={false} value={host} onChange={(event) => setHost(event.target.value)} />
        </Field>
        <Field label="Token" className="flex-1">
          <Input type="password" value={token} onChange={(event) => setToken(event.target.value)} />
        </Field>
        <Button type="submit" variant="primary" disabled={missing} busy={save.isPending}>
          Save token
        </Button>
      </div>
      <ErrorNote error={save.error} />
      <Button size="sm" variant="danger" onClick={() => setRemoving(true)}>
        Remove saved token
      </Button>
      {removing && (
        <Confirm
          danger
          title={`Remove the token for ${host.trim()}?`}
          description="It is deleted from the system's keyring. A token from the GitHub CLI or the environment still applies."
          action="Remove token"
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </form>
  );
}
