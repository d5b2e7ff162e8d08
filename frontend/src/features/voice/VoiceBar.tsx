import { LoaderCircle, Mic, Volume2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { Button } from "../../ui/Button";
import { useWriting } from "../chat/chatStore";
import { useChangeSetting } from "../settings/settingQueries";
import { useBrowserRecogniser } from "./browserRecogniser";
import { LevelMeter } from "./LevelMeter";
import { stopVoice, useVoice, type VoiceStatus } from "./voiceStore";
import "./voice.css";

const STATES: Record<VoiceStatus["state"], string> = {
  idle: "",
  waiting: "Listening for “Hey Kreo”",
  starting: "Getting ready…",
  listening: "Listening",
  thinking: "Thinking…",
  speaking: "Speaking",
};

/** On every page, so that an open microphone is never out of sight. */
export function VoiceBar() {
  const status = useVoice((voice) => voice.status);
  const stopBrowser = useBrowserRecogniser((recogniser) => recogniser.stop);
  return (
    <>
      {stopBrowser && (
        <Bar open text="This browser is listening, and may send the audio to its vendor">
          <Button onClick={stopBrowser}>Stop listening</Button>
        </Bar>
      )}
      {status && (status.microphone_open || status.activity) && <AgentBar status={status} />}
    </>
  );
}

function AgentBar({ status }: { status: VoiceStatus }) {
  const { state, activity, microphone_open: open, conversation_id: id } = status;
  const change = useChangeSetting();
  const { pathname } = useLocation();
  const secretId = useWriting((writing) => writing.offTheRecord?.id);
  const path = id && id !== secretId && `/chat/${encodeURIComponent(id)}`;
  const text = activity === "meter" && state === "listening" ? "Testing" : STATES[state];
  // These are over in moments, and would make the page jump.
  if (!open && (activity === "sample" || activity === "announcement")) return null;
  return (
    <Bar open={open} text={text} speaking={state === "speaking"} faint={!activity}>
      {state === "listening" && activity !== "meter" && <LevelMeter />}
      {path && path !== pathname && pathname !== "/quick" && <Link to={path}>Show the chat</Link>}
      {activity ? (
        <Button onClick={stopVoice}>
          {activity === "conversation" ? "End voice mode" : open ? "Stop listening" : "Cancel"}
        </Button>
      ) : (
        <Button tone="quiet" onClick={() => change.mutate({ "voice.wake_phrase": false })}>
          Turn off
        </Button>
      )}
    </Bar>
  );
}

interface BarProps {
  open: boolean;
  text: string;
  speaking?: boolean;
  faint?: boolean;
  children: ReactNode;
}

function Bar({ open, text, speaking, faint, children }: BarProps) {
  const Icon = open ? Mic : speaking ? Volume2 : LoaderCircle;
  return (
    <section className="voice-bar" aria-label="Microphone" data-open={open} data-faint={faint}>
      <Icon />
      <p role="status">
        <strong>{open ? "Microphone open" : "Microphone off"}</strong> {text}
      </p>
      {children}
    </section>
  );
}
