import { create } from "zustand";
import { type AgentSocket, openSocket } from "./socket";
import { claimReload } from "./staleBundle";
import type { ClientMessage, ModelStatus, ServerMessage } from "./types";

declare const __BUILD_ID__: string | null;

interface Connection {
  phase: "connecting" | "connected" | "lost" | "signedOut";
  model: ModelStatus | null;
}

export type Signal = ServerMessage | { type: "disconnected" };

export const useConnection = create<Connection>(() => ({ phase: "connecting", model: null }));

const listeners = new Set<(signal: Signal) => void>();
let socket: AgentSocket | undefined;

export function listen(listener: (signal: Signal) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** False when the agent can't be reached, in which case nothing was sent. */
export function send(message: ClientMessage): boolean {
  return useConnection.getState().phase === "connected" && socket?.send(message) === true;
}

export function noteSignedOut(): void {
  // An open socket outlives the cookie. Only a new one shows when the browser is let in again.
  if (useConnection.getState().phase === "connected") socket?.drop();
  useConnection.setState({ phase: "signedOut" });
}

export function connect(): void {
  socket = openSocket(`${location.origin.replace(/^http/, "ws")}/ws`, { onMessage, onClose });
}

function onMessage(message: ServerMessage): void {
  if (message.type === "hello") {
    if (claimReload(__BUILD_ID__, message.build, sessionStorage)) {
      location.reload();
      return;
    }
    useConnection.setState({ phase: "connected", model: message.model });
  } else if (message.type === "model") {
    useConnection.setState({ model: message.status });
  }
  for (const listener of listeners) listener(message);
}

function onClose(): void {
  if (useConnection.getState().phase !== "signedOut") useConnection.setState({ phase: "lost" });
  for (const listener of listeners) listener({ type: "disconnected" });
  // A browser hides why a socket was refused, so only HTTP tells "signed out" from "not running".
  fetch("/api/status").then(
    (response) => response.status === 401 && noteSignedOut(),
    () => undefined,
  );
}
