import { create } from "zustand";
import { listen } from "../../api/connection";
import { bodyOf, http } from "../../api/http";
import type { Schemas } from "../../api/types";
import { showToast, useToasts } from "../../ui/toasts";

export type VoiceStatus = Schemas["VoiceStatus"];

interface Voice {
  /** Of the agent's own microphone and speaker. Null while the agent can't be reached. */
  status: VoiceStatus | null;
  /** From 0 to 1. */
  level: number;
}

export const useVoice = create<Voice>(() => ({ status: null, level: 0 }));

export function followVoice(): void {
  listen((signal) => {
    if (signal.type === "hello") useVoice.setState({ status: signal.voice, level: 0 });
    else if (signal.type === "disconnected") useVoice.setState({ status: null, level: 0 });
    else if (signal.type === "level") useVoice.setState({ level: signal.level });
    else if (signal.type === "voice") {
      const { problem } = signal.status;
      if (problem && problem !== useVoice.getState().status?.problem) showProblem(problem);
      useVoice.setState({ status: signal.status, level: 0 });
    }
  });
}

/** The agent tells a failure twice: to whoever asked, and to every page. */
function showProblem(text: string): void {
  if (useToasts.getState().toasts.some((toast) => toast.text === text)) return;
  showToast({ text, failed: true });
}

export function showVoiceFailure(error: Error): void {
  showProblem(error.message);
}

export function stopVoice(): void {
  bodyOf(http.POST("/api/speech/stop", { keepalive: true })).catch(showVoiceFailure);
}

export function startMeter(): void {
  bodyOf(http.POST("/api/speech/meter")).catch(showVoiceFailure);
}

export function sayAloud(text: string): void {
  bodyOf(http.POST("/api/speech/say", { body: { text } })).catch(showVoiceFailure);
}
