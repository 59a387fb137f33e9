import { type FormEvent, useState } from "react";
import { useSend } from "../api";
import { Button, ErrorNote, Field, Input, toast } from "../ui";

export function GitHubToken() {
  const [host, setHost] = useState("github.com");
  const [token, setToken] = useState("");
  const save = useSend("SaveForgeToken");
  const missing = !(host.trim() && token.trim()) && "Enter a host and a token first.";
  const onSuccess = () => {
    setToken("");
    toast(`The token for ${host.trim()} is in the system's keyring.`);
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (!missing) save.mutate({ host: host.trim(), token: token.trim() }, { onSuccess });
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
    </form>
  );
}
