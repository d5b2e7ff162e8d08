import { useConnection } from "../../api/connection";
import { Button } from "../../ui/Button";
import { focusComposer } from "./Composer";
import type { Outgoing } from "./chatState";
import { dispatch, setText, useWriting } from "./chatStore";

export function UnsentMessage({ message }: { message: Outgoing }) {
  const { requestId, conversationId, text, phase, reason } = message;
  const connected = useConnection((connection) => connection.phase === "connected");
  const remark = {
    sent: null,
    waiting: connected ? null : "Not sent yet. It will go as soon as Kreo is back.",
    unsure: "The connection dropped, so Kreo may not have this.",
    refused: `Not sent. ${reason}`,
  }[phase];

  function edit() {
    const typed = useWriting.getState().texts[conversationId ?? ""];
    setText(conversationId, typed ? `${text}\n\n${typed}` : text);
    dispatch({ type: "discarded", requestId });
    focusComposer();
  }

  return (
    <div className="turn">
      <p className="said" dir="auto" data-unsent={remark !== null}>
        {text}
      </p>
      {remark && (
        <div className="row end" role="alert">
          <span className="hint">{remark}</span>
          {phase !== "waiting" && (
            <Button onClick={() => dispatch({ type: "requeued", requestId })}>Send again</Button>
          )}
          <Button onClick={edit}>Edit</Button>
        </div>
      )}
    </div>
  );
}
