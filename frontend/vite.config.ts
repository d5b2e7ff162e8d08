import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { proxyToAgent } from "./tooling/agentProxy.ts";
import { stampBuild } from "./tooling/buildStamp.ts";

const checkout = fileURLToPath(new URL("..", import.meta.url));

export default defineConfig({
  plugins: [react(), stampBuild()],
  build: {
    outDir: "../kreo/api/static",
    emptyOutDir: true,
    // The content security policy refuses data: addresses.
    assetsInlineLimit: 0,
    // One bundle, read from loopback: a page left open never asks for a chunk that an update removed.
    chunkSizeWarningLimit: 1000,
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
    license: { fileName: "licenses.txt" },
  },
  server: { cors: false, proxy: proxyToAgent(process.env.KREO_HOME || checkout) },
});
