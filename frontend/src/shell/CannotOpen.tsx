import { host } from "../api";
import { Button, ErrorNote } from "../ui";

/** CannotOpen stands in for the whole window when the engine does not answer. */
export function CannotOpen({ error }: { error: unknown }) {
  return (
    <main className="mx-auto max-w-140 space-y-4 px-6 pt-[20vh]">
      <h1 className="text-xl font-semibold">Ropewalk could not open</h1>
      <ErrorNote error={error} />
      <Button onClick={() => host().Quit()}>Quit</Button>
    </main>
  );
}
