import { useMutation } from "@tanstack/react-query";
import { Moon, Pause, Play, Sun } from "lucide-react";
import { refresh } from "../../api/cache";
import { bodyOf, http } from "../../api/http";
import { Button, singly } from "../../ui/Button";
import { Problem } from "../../ui/States";
import { showFailure } from "../../ui/toasts";
import { Words } from "../../ui/Words";
import { describeState } from "./ModelLight";
import { useResources } from "./modelQueries";

/** Whether the model is asleep and why, with the user's ways to overrule that. */
export function SleepControls() {
  const resources = useResources().data;
  const command = useMutation({
    mutationFn: (name: "pause" | "resume" | "sleep" | "wake") =>
      bodyOf(http.POST(`/api/resources/${name}`)),
    onSuccess: () => refresh("models"),
    onError: showFailure,
  });
  if (!resources) return null;
  const { model, paused, game, overridden } = resources;
  const isUp = model.state === "ready" || model.state === "starting";
  const isHeld = model.state === "sleeping" && !model.wakes_on_demand;
  const press = (name: Parameters<typeof command.mutate>[0]) => singly(() => command.mutate(name));
  const remark = overridden
    ? `You woke it, so it stays awake${game ? ` while ${game} runs` : ""}.`
    : "It sleeps by itself when a game starts.";
  return (
    <section className="card padded stack model-state" aria-label="The model">
      <div className="row">
        <div className="grow">
          <span className="model-light" data-state={model.state} role="status">
            {describeState(model)}
          </span>
          <h2>{model.name ?? "No model yet"}</h2>
        </div>
        {paused ? (
          <Button tone="primary" icon={Play} onClick={press("resume")}>
            Resume
          </Button>
        ) : (
          (isUp || model.state === "sleeping") && (
            <div className="row">
              <Button icon={isUp ? Moon : Sun} onClick={press(isUp ? "sleep" : "wake")}>
                {isUp ? "Sleep" : isHeld ? "Wake anyway" : "Wake"}
              </Button>
              <Button icon={Pause} onClick={press("pause")}>
                Pause
              </Button>
            </div>
          )
        )}
      </div>
      <p>
        <Words text={model.reason ?? (model.on_cpu ? "It is leaving the GPU free." : remark)} />
      </p>
      {model.warning && <Problem>{model.warning}</Problem>}
    </section>
  );
}
