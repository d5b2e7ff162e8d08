import { useVoice } from "./voiceStore";

export function LevelMeter() {
  const level = useVoice((voice) => voice.level);
  return <progress className="level" aria-label="Microphone level" max={1} value={level} />;
}
