import { create } from "zustand";
import { listen, send } from "../../api/connection";
import { readPreference, savePreference } from "../../ui/preferences";
import {
  type ChatAction,
  type ChatState,
  doubtSent,
  EMPTY_CHAT,
  nextToSend,
  reduceChat,
} from "./chatState";

const UNSENT_KEY = "kreo.unsent";

interface Writing {
  /** The text in the message box of each conversation. A new conversation's is under "". */
  texts: Readonly<Record<string, string>>;
  thinking: boolean;
  /** While the chat is off the record, its id is held here in place of the page's address. */
  offTheRecord: { id: string | null } | null;
}

export const useChat = create<ChatState>(() => EMPTY_CHAT);
export const useWriting = create<Writing>(() => ({
  texts: {},
  thinking: readPreference("thinking") === "on",
  offTheRecord: null,
}));

export function dispatch(action: ChatAction): void {
  useChat.setState((state) => reduceChat(state, action));
  if (action.type === "erased") for (const id of action.conversation_ids) setText(id, "");
  const next = nextToSend(useChat.getState());
  if (!next) return;
  const { requestId, conversationId, text, thinking, offTheRecord = false } = next;
  const request = { request_id: requestId, conversation_id: conversationId, text, thinking };
  if (send({ type: "send", ...request, off_the_record: offTheRecord })) {
    dispatch({ type: "sent", requestId });
  }
}

export function say(conversationId: string | null, text: string): void {
  dispatch({
    type: "queued",
    message: {
      requestId: crypto.randomUUID(),
      conversationId,
      // The agent can't store half of a surrogate pair, which a cut paste may leave.
      text: text.replace(/\p{Surrogate}/gu, "\uFFFD"),
      thinking: useWriting.getState().thinking,
      offTheRecord: useWriting.getState().offTheRecord !== null,
      at: new Date().toISOString(),
    },
  });
}

export function setText(conversationId: string | null, text: string): void {
  useWriting.setState(({ texts }) => ({ texts: { ...texts, [conversationId ?? ""]: text } }));
}

export function setThinking(thinking: boolean): void {
  useWriting.setState({ thinking });
  savePreference("thinking", thinking ? "on" : null);
}

/** Calls back with the id that the agent gave to a conversation that this page started. */
export function onConversationStarted(callback: (id: string) => void): () => void {
  return useChat.subscribe((state, before) => {
    const first = before.outbox.find((m) => m.phase === "sent" && m.conversationId === null);
    if (!first || state.outbox.some((m) => m.requestId === first.requestId)) return;
    // A conversation on one side of the record must never be shown as if on the other.
    if (!first.offTheRecord !== !useWriting.getState().offTheRecord) return;
    const id = Object.keys(state.threads).find((key) => !(key in before.threads));
    if (!id) return;
    // Whatever was typed in the meantime follows the conversation to its own address.
    setText(id, useWriting.getState().texts[""] ?? "");
    setText(null, "");
    callback(id);
  });
}

export function startChat(): void {
  restoreUnsent();
  listen(dispatch);
  addEventListener("pagehide", keepUnsent);
  addEventListener("pageshow", () => sessionStorage.removeItem(UNSENT_KEY));
}

/** Unsent words are in the browser's storage only for the length of a reload. */
function keepUnsent(): void {
  const { texts: all, offTheRecord } = useWriting.getState();
  const secret = offTheRecord && (offTheRecord.id ?? "");
  const texts = Object.fromEntries(Object.entries(all).filter(([id, t]) => t && id !== secret));
  const outbox = doubtSent(useChat.getState().outbox).filter((m) => !m.offTheRecord);
  if (outbox.length > 0 || Object.keys(texts).length > 0) {
    sessionStorage.setItem(UNSENT_KEY, JSON.stringify({ texts, outbox }));
  }
}

function restoreUnsent(): void {
  const kept = sessionStorage.getItem(UNSENT_KEY);
  if (!kept) return;
  sessionStorage.removeItem(UNSENT_KEY);
  const { texts, outbox } = JSON.parse(kept);
  useWriting.setState({ texts });
  useChat.setState({ outbox });
}
