import { useConnection } from "../../api/connection";
import type { ModelStatus } from "../../api/types";
import "./models.css";

export const STATE_NAMES: Record<ModelStatus["state"], string> = {
  stopped: "Not loaded",
  starting: "Loading",
  ready: "Ready",
  sleeping: "Asleep",
  failed: "Failed",
};

export function ModelLight() {
  const { phase, model } = useConnection();
  if (phase !== "connected" || !model) return <span className="model-light">Not connected</span>;
  return (
    <span className="model-light" data-state={model.state} title={model.reason ?? undefined}>
      {model.name ? `${STATE_NAMES[model.state]} · ${model.name}` : "No model yet"}
    </span>
  );
}
