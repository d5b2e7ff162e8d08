import type { ClientMessage, ServerMessage } from "./types";

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 3000];

export interface SocketHandlers {
  onMessage(message: ServerMessage): void;
  onClose(): void;
}

export interface AgentSocket {
  /** False when there is no connection, in which case nothing was sent. */
  send(message: ClientMessage): boolean;
  /** Drops the connection, which is then made again like any lost one. */
  drop(): void;
}

/** Keeps one connection to the agent open for as long as the page lives. */
export function openSocket(url: string, handlers: SocketHandlers): AgentSocket {
  let failures = 0;
  let socket: WebSocket;

  function connect(): void {
    socket = new WebSocket(url);
    socket.onmessage = (event) => {
      failures = 0;
      handlers.onMessage(JSON.parse(event.data));
    };
    socket.onclose = () => {
      setTimeout(connect, RETRY_DELAYS_MS[Math.min(failures++, RETRY_DELAYS_MS.length - 1)]);
      handlers.onClose();
    };
  }
  connect();

  return {
    drop: () => socket.close(),
    send(message) {
      if (socket.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
  };
}
