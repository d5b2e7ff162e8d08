import { Download, Volume2 } from "lucide-react";
import type { Schemas } from "../../api/types";
import { formatBytes } from "../../format/amounts";
import { Button } from "../../ui/Button";
import { Row } from "../models/ModelRows";
import { fetchVoice, useModelAction } from "../models/modelQueries";
import { useChangeSetting } from "../settings/settingQueries";
import { sayAloud, stopVoice, useVoice } from "./voiceStore";

const SAMPLE = "Hello, I’m Kreo. This is how a reminder for 08:30 tomorrow would sound.";

interface VoicesProps {
  models: Schemas["SpeechModels"];
  downloading: boolean;
}

export function Voices({ models, downloading }: VoicesProps) {
  const action = useModelAction();
  const change = useChangeSetting();
  return (
    <ul className="card divided">
      {models.voices.map(({ id, name, description, download_bytes: size }) => {
        const inUse = models.ready && id === models.voice;
        return (
          <Row key={id} name={name} tag={inUse && "In use"} detail={description}>
            {inUse ? (
              <SampleButton />
            ) : size > 0 ? (
              <Button
                icon={Download}
                aria-label={`Download ${name}, ${formatBytes(size)}`}
                disabled={downloading}
                onClick={() => action.mutate(fetchVoice(id))}
              >
                {formatBytes(size)}
              </Button>
            ) : (
              <Button
                aria-label={`Use ${name}`}
                onClick={() => change.mutate({ "voice.name": id })}
              >
                Use
              </Button>
            )}
          </Row>
        );
      })}
    </ul>
  );
}

function SampleButton() {
  const playing = useVoice((voice) => voice.status?.activity === "sample");
  return (
    <Button icon={Volume2} onClick={playing ? stopVoice : () => sayAloud(SAMPLE)}>
      {playing ? "Stop the sample" : "Play a sample"}
    </Button>
  );
}
