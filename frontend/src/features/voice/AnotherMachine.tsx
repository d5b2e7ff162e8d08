import { useState } from "react";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Row } from "../models/ModelRows";
import { allowBrowserRecogniser, findRecognition, useBrowserRecogniser } from "./browserRecogniser";

export function AnotherMachine() {
  const allowed = useBrowserRecogniser((recogniser) => recogniser.allowed);
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const detail = findRecognition()
    ? "For when you aren’t at Kreo’s computer. The audio may go to the browser’s vendor."
    : "This browser has no speech recogniser.";
  return (
    <>
      <ul className="card">
        <Row name="Dictate with this browser’s recogniser" tag={allowed && "On"} detail={detail}>
          {allowed ? (
            <Button onClick={() => allowBrowserRecogniser(false)}>Stop using it</Button>
          ) : (
            <Button disabled={!findRecognition()} onClick={() => setAsking(true)}>
              Use it…
            </Button>
          )}
        </Row>
      </ul>
      {asking && (
        <Dialog title="Let this browser listen?" onClose={close}>
          <div className="stack">
            <p>
              What you dictate may be sent to the browser’s vendor, such as Google or Microsoft,
              even when Kreo is set to stay offline or the chat is off the record.
            </p>
            <p>This applies to this browser only. At Kreo’s own computer you don’t need it.</p>
            <div className="row end">
              <Button tone="quiet" onClick={close}>
                Cancel
              </Button>
              <Button
                tone="primary"
                onClick={() => {
                  allowBrowserRecogniser(true);
                  close();
                }}
              >
                Allow
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
