import { ArrowUp, EyeOff, Lightbulb, Square } from "lucide-react";
import { useEffect, useLayoutEffect, useRef } from "react";
import { send } from "../../api/connection";
import { IconButton } from "../../ui/Button";
import { isComposing, isTyping, useKeys } from "../../ui/keys";
import { DictateButton, VoiceModeButton } from "../voice/VoiceButtons";
import { say, setText, setThinking, useWriting } from "./chatStore";
import { endOffTheRecord, goOffTheRecord } from "./offTheRecord";

const MOST_CHARACTERS = 100_000;
const BOX_ID = "message-box";

export function focusComposer(): void {
  document.getElementById(BOX_ID)?.focus();
}

interface ComposerProps {
  conversationId: string | null;
  running: boolean;
  canGoOffTheRecord: boolean;
  onSend(): void;
}

export function Composer({ conversationId, running, canGoOffTheRecord, onSend }: ComposerProps) {
  const text = useWriting((writing) => writing.texts[conversationId ?? ""] ?? "");
  const thinking = useWriting((writing) => writing.thinking);
  const offTheRecord = useWriting((writing) => writing.offTheRecord !== null);
  const box = useRef<HTMLTextAreaElement>(null);
  const excess = text.length > MOST_CHARACTERS ? [...text].length - MOST_CHARACTERS : 0;
  const sendable = text.trim() !== "" && excess <= 0;

  useEffect(focusComposer, [conversationId]);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "";
    if (text) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  function submit() {
    if (!sendable) return;
    setText(conversationId, "");
    say(conversationId, text.trim());
    onSend();
    focusComposer();
  }

  function stop() {
    if (conversationId) send({ type: "stop", conversation_id: conversationId });
    focusComposer();
  }

  function append(heard: string) {
    setText(conversationId, text === "" || /\s$/.test(text) ? text + heard : `${text} ${heard}`);
    focusComposer();
  }

  useKeys((event) => {
    const elsewhere = isTyping(event) && event.target !== box.current;
    if (event.key === "Escape" && running && !elsewhere) stop();
    if (event.key === "/" && !isTyping(event)) {
      event.preventDefault();
      focusComposer();
    }
  });

  return (
    <div className="composer">
      <textarea
        id={BOX_ID}
        ref={box}
        rows={1}
        dir="auto"
        aria-label="Message"
        placeholder={offTheRecord ? "Ask off the record" : "Ask anything, or set a reminder"}
        // Browsers save fields to disk to restore tabs, and may check spelling online.
        autoComplete="off"
        spellCheck={!offTheRecord}
        value={text}
        onChange={(event) => setText(conversationId, event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
          event.preventDefault();
          submit();
        }}
      />
      <div className="composer-bar">
        <button
          type="button"
          role="switch"
          className="chip"
          aria-checked={thinking}
          title="Let the model reason before it answers. It is slower, and better at hard questions."
          onClick={() => setThinking(!thinking)}
        >
          <Lightbulb />
          Think
        </button>
        {canGoOffTheRecord && (
          <button
            type="button"
            role="switch"
            className="chip"
            aria-checked={offTheRecord}
            title="Keep this chat in memory only, and forget it when you leave."
            onClick={() => {
              (offTheRecord ? endOffTheRecord : goOffTheRecord)();
              focusComposer();
            }}
          >
            <EyeOff />
            Off the record
          </button>
        )}
        <p role="alert">
          {excess > 0 && `Too long by ${excess.toLocaleString("en")} characters. Send it in parts.`}
        </p>
        <DictateButton onHeard={append} />
        <VoiceModeButton conversationId={conversationId} />
        {running && <IconButton icon={Square} tone="plain" label="Stop" onClick={stop} />}
        <IconButton
          icon={ArrowUp}
          tone="primary"
          label="Send"
          disabled={!sendable}
          onClick={submit}
        />
      </div>
    </div>
  );
}
