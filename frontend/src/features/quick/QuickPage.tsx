import { Maximize2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "react-router";
import { useKeys } from "../../ui/keys";
import { Toaster } from "../../ui/Toaster";
import { Chat } from "../chat/ChatPage";
import { onConversationStarted } from "../chat/chatStore";
import { VoiceBar } from "../voice/VoiceBar";
import { onSpokenConversation } from "../voice/voiceMode";
import "./quick.css";

const WIDTH = 560;
const HEIGHT = 420;

/** The small window that the hotkey opens. Each one is a new conversation. */
export function QuickPage() {
  const [id, setId] = useState<string | null>(null);

  useEffect(() => (id ? undefined : onConversationStarted(setId)), [id]);
  useEffect(() => (id ? undefined : onSpokenConversation(setId)), [id]);

  useEffect(() => {
    document.title = "Quick ask · Kreo";
    // Browsers allow this, and closing, only in an app's window.
    resizeTo(WIDTH, HEIGHT);
    moveTo((screen.availWidth - WIDTH) / 2, (screen.availHeight - HEIGHT) / 3);
  }, []);

  useKeys((event) => event.key === "Escape" && close());

  return (
    <main className="quick">
      <VoiceBar />
      <Chat id={id} offTheRecord={false} header={<Header id={id} />} welcome={<Hint />} />
      <Toaster />
    </main>
  );
}

function Header({ id }: { id: string | null }) {
  return (
    <header className="chat-header">
      <h1>Quick ask</h1>
      <Link
        className="button quiet"
        to={id ? `/chat/${encodeURIComponent(id)}` : "/chat"}
        onClick={enlarge}
      >
        <Maximize2 />
        Open in Kreo
      </Link>
    </header>
  );
}

function enlarge(): void {
  const width = Math.min(1100, screen.availWidth);
  const height = Math.min(760, screen.availHeight);
  moveTo((screen.availWidth - width) / 2, (screen.availHeight - height) / 2);
  resizeTo(width, height);
}

function Hint() {
  return (
    <p className="quick-hint">
      Ask something, or set a reminder or a timer.
      <br />
      <kbd>Esc</kbd> closes this window.
    </p>
  );
}
