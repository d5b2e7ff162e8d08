import { bodyOf, http } from "../../api/http";
import { setText, useWriting } from "../chat/chatStore";
import { showVoiceFailure, stopVoice, useVoice } from "./voiceStore";

/** The voice mode that this page started, for as long as it lasts. */
let own: { offTheRecord: boolean; awaitsId: boolean; begun: boolean } | null = null;

export function startVoiceMode(conversationId: string | null): void {
  const { thinking, offTheRecord } = useWriting.getState();
  const mode = { offTheRecord: offTheRecord !== null, awaitsId: !conversationId, begun: false };
  own = mode;
  const body = { conversation_id: conversationId, thinking, off_the_record: mode.offTheRecord };
  bodyOf(http.POST("/api/speech/conversation", { body })).then(
    () => {
      mode.begun = true;
    },
    (error) => {
      if (own === mode) own = null;
      showVoiceFailure(error);
    },
  );
}

/** A typed message has started the conversation that voice mode was waiting to start. */
export function joinVoiceMode(conversationId: string): void {
  if (own?.awaitsId) startVoiceMode(conversationId);
}

/** Calls back with the id of the conversation that this page's voice mode started. */
export function onSpokenConversation(callback: (id: string) => void): () => void {
  return useVoice.subscribe(({ status }) => {
    if (!own?.awaitsId || !own.begun || !status?.conversation_id) return;
    own.awaitsId = false;
    setText(status.conversation_id, useWriting.getState().texts[""] ?? "");
    setText(null, "");
    callback(status.conversation_id);
  });
}

useVoice.subscribe(({ status }) => {
  if (own?.begun && status?.activity !== "conversation") own = null;
});

// What is said must be on the side of the record that the page shows.
useWriting.subscribe(({ offTheRecord }) => {
  if (!own || own.offTheRecord === (offTheRecord !== null)) return;
  own = null;
  stopVoice();
});
