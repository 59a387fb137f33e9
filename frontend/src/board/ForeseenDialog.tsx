import { useMutation } from "@tanstack/react-query";
import { CircleCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { call, useCall } from "../api";
import type { Foreseen } from "../api/generated";
import { UnsandboxedChoice } from "../settings/UnsandboxedChoice";
import { DraftOffer } from "../setup/DraftOffer";
import { Button, Confirm, count, ErrorNote, Ticks } from "../ui";
import { pauseLoop, playLoop, setOutlook } from "./loop";

interface ForeseenDialogProps {
  project: string;
  stops: Foreseen[];
  onClose: () => void;
}

/** ForeseenDialog lists the stops that the Loop would run into, so that they are settled before the user leaves. */
export function ForeseenDialog({ project, stops: foreseen, onClose }: ForeseenDialogProps) {
  const playing = useCall("Projects", {}).data?.find(({ key }) => key === project)?.playing;
  const [stops, setStops] = useState(foreseen);
  const look = useMutation({
    mutationFn: async ({ gate, subject = "" }: Partial<Foreseen>) => {
      if (gate) await call("Allow", { project, gate, subject });
      return call("Foresee", { project, deep: Boolean(playing) });
    },
    onSuccess: (left) => {
      setStops(left);
      if (playing) setOutlook(project, left);
    },
  });
  const play = stops.length > 0 ? "Play anyway" : "Play Loop";
  return (
    <Confirm
      width="md"
      title="Before you walk away"
      description={
        stops.length > 0 &&
        `The Loop would run into ${count(stops.length, "stop")}. What you settle now will not hold it up.`
      }
      action={playing ? "Pause Loop" : play}
      dismiss={playing ? "Keep playing" : "Not now"}
      onConfirm={() => (playing ? pauseLoop(project) : playLoop(project, stops))}
      onClose={onClose}
    >
      {stops.length === 0 && (
        <p role="status" className="flex items-center gap-2">
          <CircleCheck aria-hidden className="text-ok" /> Nothing stands in the Loop's way now.
        </p>
      )}
      {stops.map((stop) => (
        <section key={stop.title} aria-label={stop.title} className="box flex gap-2.5">
          <TriangleAlert aria-hidden className="mt-0.5 text-you" />
          <div className="min-w-0 flex-1 space-y-2 wrap-anywhere">
            <h3 className="font-semibold">{stop.title}</h3>
            {stop.remedy && (
              <p className="text-dim">
                <Ticks>{stop.remedy}</Ticks>
              </p>
            )}
            {stop.items?.length > 0 && (
              <p
                className={`rounded-md bg-mute p-2.5 whitespace-pre-wrap ${stop.gate === "sandbox" ? "" : "font-mono text-sm/5"}`}
              >
                {stop.items.join("\n")}
              </p>
            )}
            {stop.gate === "setup" && !stop.subject ? (
              <DraftOffer project={project} onDrafted={() => look.mutate({})} />
            ) : stop.gate === "sandbox" ? (
              <UnsandboxedChoice project={project} onChosen={() => look.mutate({})} />
            ) : (
              <Button size="sm" busy={look.isPending} onClick={(event) => event.detail < 2 && look.mutate(stop)}>
                {stop.button ?? "Check again"}
              </Button>
            )}
          </div>
        </section>
      ))}
      <ErrorNote error={look.error} onRetry={() => look.mutate({})} />
    </Confirm>
  );
}
