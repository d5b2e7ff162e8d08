import { create } from "zustand";
import { readPreference, savePreference } from "../../ui/preferences";

/** The part of the Web Speech API that dictation needs. TypeScript doesn't declare it. */
interface Recognition {
  lang: string;
  onresult: ((event: { results: ArrayLike<ArrayLike<{ transcript: string }>> }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  abort(): void;
}

const FAILURES: Record<string, string> = {
  "not-allowed": "This browser isn’t allowed to use the microphone. Allow it in the address bar.",
  "audio-capture": "This browser found no microphone.",
  network: "This browser couldn’t reach its vendor’s speech service.",
};

interface BrowserRecogniser {
  /** The user has agreed, in this browser, that its vendor may get the audio. */
  allowed: boolean;
  /** Set while it listens. */
  stop: (() => void) | null;
}

const isAllowed = () => readPreference("browser-recogniser") === "on";

export const useBrowserRecogniser = create<BrowserRecogniser>(() => ({
  allowed: isAllowed(),
  stop: null,
}));

// Consent that is withdrawn in one tab ends in all.
addEventListener("storage", () => useBrowserRecogniser.setState({ allowed: isAllowed() }));

export function allowBrowserRecogniser(allowed: boolean): void {
  savePreference("browser-recogniser", allowed ? "on" : null);
  useBrowserRecogniser.setState({ allowed });
}

export function findRecognition(): (new () => Recognition) | undefined {
  return Reflect.get(window, "SpeechRecognition") ?? Reflect.get(window, "webkitSpeechRecognition");
}

/** Gives one utterance, or nothing after silence or a stop. */
export function listenInBrowser(signal: AbortSignal): Promise<string> {
  const Recogniser = findRecognition();
  if (!Recogniser) return Promise.reject(new Error("This browser has no speech recogniser."));
  const recognition = new Recogniser();
  recognition.lang = navigator.language.startsWith("en") ? navigator.language : "en-US";
  return new Promise<string>((resolve, reject) => {
    let text = "";
    const stop = () => recognition.abort();
    recognition.onresult = ({ results }) => {
      text = Array.from(results, (result) => result[0]?.transcript ?? "").join(" ");
    };
    recognition.onerror = ({ error }) => {
      if (error === "no-speech" || error === "aborted") return;
      reject(new Error(FAILURES[error] ?? `This browser’s recogniser failed (${error}).`));
    };
    recognition.onend = () => resolve(text.trim());
    signal.addEventListener("abort", stop);
    useBrowserRecogniser.setState({ stop });
    recognition.start();
  }).finally(() => useBrowserRecogniser.setState({ stop: null }));
}
