import { useConnection } from "../../api/connection";
import type { ModelStatus } from "../../api/types";
import "./models.css";

const STATE_NAMES: Record<ModelStatus["state"], string> = {
  stopped: "Not loaded",
  starting: "Loading",
  ready: "Ready",
  sleeping: "Asleep",
  failed: "Failed",
};

export function describeState({ state, on_cpu }: ModelStatus): string {
  return on_cpu ? `${STATE_NAMES[state]} on the CPU` : STATE_NAMES[state];
}

export function ModelLight() {
  const { phase, model } = useConnection();
  if (phase !== "connected" || !model) return <span className="model-light">Not connected</span>;
  return (
    <span className="model-light" data-state={model.state} title={model.reason ?? undefined}>
      {model.name ? `${describeState(model)} · ${model.name}` : "No model yet"}
    </span>
  );
}
