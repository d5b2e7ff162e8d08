import { randomUUID } from "node:crypto";
import type { Plugin } from "vite";

/** Bakes an id into the bundle and writes the same id beside it, for the agent to announce. */
export function stampBuild(): Plugin {
  const id = randomUUID();
  return {
    name: "kreo-build-stamp",
    config: (_, { command }) => ({
      define: { __BUILD_ID__: JSON.stringify(command === "build" ? id : null) },
    }),
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "build-id.txt", source: id });
    },
  };
}
