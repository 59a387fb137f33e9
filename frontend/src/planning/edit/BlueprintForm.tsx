import { Plus, Trash2 } from "lucide-react";
import { useContext, useState } from "react";
import type { Blueprint, Criterion, TicketBead } from "../../api/generated";
import { Button, Chip, count } from "../../ui";
import { BeadGraph } from "../BeadGraph";
import { graphFrame, outlineOf } from "../papers/BlueprintView";
import { Checklist, field, items, type Place, ProblemsContext, TextGroup, Texts } from "./fields";

export function BlueprintForm({ at, criteria }: { at: Place<Blueprint>; criteria: Criterion[] }) {
  const list = field(at, "beads");
  const beads = items(list);
  const problems = useContext(ProblemsContext);
  const [picked, setPicked] = useState<number>();
  const bead = beads.find(({ value }) => value.id === picked) ?? beads[0];
  const status = (one: TicketBead) => {
    const wrong = problems.filter(({ path }) => path.startsWith(`beads.${list.value.indexOf(one)}.`)).length;
    return wrong > 0 ? <Chip tone="danger">{count(wrong, "problem")}</Chip> : outlineOf(one);
  };
  const add = () => {
    const id = Math.max(0, ...list.value.map(({ id }) => id)) + 1;
    list.set([...list.value, { id, title: "", description: "", criteria: [], after: [], checks: [] }]);
    setPicked(id);
  };
  const remove = (gone: TicketBead) =>
    list.set(
      list.value
        .filter((other) => other !== gone)
        .map((other) => ({ ...other, after: other.after.filter((id) => id !== gone.id) })),
    );
  return (
    <>
      <BeadGraph
        mayStand
        className={graphFrame}
        beads={list.value}
        status={status}
        selected={bead?.value.id}
        onSelect={setPicked}
      />
      <div className="flex items-center gap-2">
        <h3 className="flex-1 text-lg font-semibold">{bead ? `Bead ${bead.value.id}` : "No beads"}</h3>
        {bead && (
          <Button size="sm" icon={Trash2} onClick={() => remove(bead.value)}>
            Remove this bead
          </Button>
        )}
        <Button size="sm" icon={Plus} onClick={add}>
          Add bead
        </Button>
      </div>
      {bead && <BeadForm key={bead.value.id} at={bead} beads={list.value} criteria={criteria} />}
      <hr />
      <TextGroup label="Commit subject of the whole change" at={field(at, "commit_subject")} />
    </>
  );
}

function BeadForm({ at, beads, criteria }: { at: Place<TicketBead>; beads: TicketBead[]; criteria: Criterion[] }) {
  const { id, checks, no_checks_reason, fixes } = at.value;
  const [ofBug] = useState(beads.some((bead) => bead.fixes));
  const problems = useContext(ProblemsContext);
  return (
    <>
      <TextGroup label="Title" at={field(at, "title")} />
      <TextGroup label="Description" at={field(at, "description")} />
      <TextGroup label="Guidance" at={field(at, "guidance")} />
      <Checklist
        title="Needs"
        at={field(at, "after")}
        options={beads.filter((other) => other.id !== id).map(({ id, title }) => [id, title])}
      />
      <Checklist title="Serves" at={field(at, "criteria")} options={criteria.map(({ id, text }) => [id, text])} />
      <Texts mono title="Checks" noun="check" at={field(at, "checks")} />
      {(checks.length === 0 || no_checks_reason !== undefined) && (
        <TextGroup label="Why no command can check it" at={field(at, "no_checks_reason")} />
      )}
      <Texts mono title="Files" noun="file" at={field(at, "files")} />
      {(ofBug || problems.some(({ message }) => message.includes("fixes"))) && (
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={Boolean(fixes)}
            onChange={({ target }) => field(at, "fixes").set(target.checked)}
          />
          This bead fixes the bug, and the regression test lands with it
        </label>
      )}
    </>
  );
}
