import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { call } from "../api";
import { Button, Confirm, ErrorNote, Field, Input, Ticks, toast } from "../ui";

export function GitHubToken() {
  const [host, setHost] = useState("github.com");
  return (
    <SecretForm
      name="GitHub token"
      label="Token"
      noun="token"
      owner={host.trim()}
      about="Ropewalk opens and merges pull requests with a token from the system's keyring, from the GitHub CLI or from the environment. If you are signed in with `gh`, there is nothing to do here."
      others="the GitHub CLI or the environment"
      store={(token) => call("SaveForgeToken", { host, token })}
    >
      <Field label="Host" className="w-44">
        <Input spellCheck={false} value={host} onChange={(event) => setHost(event.target.value)} />
      </Field>
    </SecretForm>
  );
}

export function LinearKey() {
  return (
    <SecretForm
      name="Linear API key"
      label="API key"
      noun="key"
      owner="Linear"
      about="With Intake on, Ropewalk reads Linear's issues with a personal API key from the system's keyring, or from `LINEAR_API_KEY`. Read access is enough."
      others="the environment"
      store={(key) => call("SaveLinearKey", { key })}
    />
  );
}

interface SecretFormProps {
  name: string;
  label: string;
  noun: string;
  owner: string;
  about: string;
  /** others says where else such a secret can come from. */
  others: string;
  /** An empty secret removes the stored one. */
  store: (secret: string) => Promise<unknown>;
  children?: ReactNode;
}

function SecretForm({ name, label, noun, owner, about, others, store, children }: SecretFormProps) {
  const [secret, setSecret] = useState("");
  const [removing, setRemoving] = useState(false);
  const keep = async (secret: string) => {
    await store(secret);
    toast(`The system's keyring holds ${secret ? "the" : "no"} ${noun} for ${owner}.`);
  };
  const save = useMutation({ mutationFn: keep, onSuccess: () => setSecret("") });
  const nameless = !owner && "Enter a host first.";
  const missing = nameless || (!secret.trim() && `Enter a ${noun} first.`);
  return (
    <form
      aria-label={name}
      className="box space-y-3 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!missing) save.mutate(secret);
      }}
    >
      <p className="text-dim">
        <Ticks>{about}</Ticks> Agents never see the {noun}.
      </p>
      <div className="flex items-end gap-3">
        {children}
        <Field label={label} className="flex-1">
          <Input type="password" value={secret} onChange={(event) => setSecret(event.target.value)} />
        </Field>
        <Button type="submit" variant="primary" disabled={missing} busy={save.isPending}>
          Save {noun}
        </Button>
      </div>
      <ErrorNote error={save.error} />
      <Button size="sm" variant="danger" disabled={nameless} onClick={() => setRemoving(true)}>
        Remove saved {noun}
      </Button>
      {removing && (
        <Confirm
          danger
          title={`Remove the ${noun} for ${owner}?`}
          description={`It is deleted from the system's keyring. A ${noun} from ${others} still applies.`}
          action={`Remove ${noun}`}
          onConfirm={() => keep("")}
          onClose={() => setRemoving(false)}
        />
      )}
    </form>
  );
}
