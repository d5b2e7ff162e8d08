"""Voice mode: listen, think, speak, and listen again."""

from collections.abc import Callable
from dataclasses import dataclass

from kreo.agent.claims import claims_an_action
from kreo.agent.runs import Pending, Runs
from kreo.config.configuration import Configuration
from kreo.domain.events import Reply
from kreo.domain.outcomes import Confirm
from kreo.domain.voice import VoiceState
from kreo.skills.farewell import FAREWELL
from kreo.speech.messages import Heard, Listen, Notice, Reached, Signal
from kreo.voice.announcements import Announcements
from kreo.voice.line import Line
from kreo.voice.listening import hear
from kreo.voice.overhearing import Verdict, judge
from kreo.voice.speaking import Narration, say_aloud, words_of
from kreo.voice.transcripts import as_typed

_MOST_SILENT_TURNS = 3
#: Within one reply. Kreo then listens only between replies.
_MOST_FALSE_ALARMS = 2


@dataclass(frozen=True)
class Topic:
    """Where spoken messages go, and how."""

    conversation_id: str | None = None
    off_the_record: bool = False
    thinking: bool = False


class Conversation:
    def __init__(
        self,
        configuration: Configuration,
        runs: Runs,
        line: Line,
        announcements: Announcements,
        topic: Topic,
        *,
        show: Callable[[VoiceState, str | None], None],
        can_talk_over: bool,
    ) -> None:
        """`show` takes the state and the conversation's id."""
        self._configuration, self._runs, self._line = configuration, runs, line
        self._announcements, self._topic, self._show = announcements, topic, show
        self._can_talk_over = can_talk_over
        self._id = topic.conversation_id
        self._last_said = ""
        self._is_talking = False
        """The user has begun something that hasn't been transcribed yet."""
        self._false_alarms = 0

    async def hold(self, opening: str = "") -> None:
        text = opening
        while text := text or await self._listen():
            pending = await self._runs.send(
                as_typed(text),
                self._id,
                off_the_record=self._topic.off_the_record,
                thinking=self._topic.thinking,
                spoken=True,
            )
            self._id = pending.progress.conversation_id
            text = await self._answer(pending)
            if not text and _is_farewell(_reply_to(pending)):
                return

    async def _listen(self) -> str:
        silent_turns = 0
        while silent_turns < _MOST_SILENT_TURNS:
            if self._announcements.are_waiting and not self._is_talking:
                await self._announce()
            self._enter("listening")
            self._line.send(Listen(hearing="speech"))
            is_talking, self._is_talking = self._is_talking, False
            heard = await hear(
                self._line, is_talking=is_talking, give_way=lambda: self._announcements.are_waiting
            )
            if heard is None:
                silent_turns += not self._announcements.are_waiting
            elif self._judge(heard) in ("message", "hush"):
                return heard.text
        return ""

    async def _announce(self) -> None:
        """Never while listening, echo or no echo: a reminder's title may well be a command."""
        self._stop_listening()
        self._enter("speaking")
        announcement = self._announcements.take()
        self._last_said = await say_aloud(self._line, self._configuration.settings, announcement)

    async def _answer(self, pending: Pending) -> str:
        """Gives the words that cut it short, if there are any."""
        self._enter("thinking")
        self._false_alarms = 0
        if not self._can_talk_over:
            self._stop_listening()
        pending.reply.add_done_callback(lambda _: self._line.nudge())
        narration = Narration(self._line, self._configuration.settings)
        end: Reached | None = None
        has_sounded, interjection = False, ""
        while True:
            reply = _reply_to(pending)
            if interjection and reply and _confirms(reply) and not has_sounded:
                # Nobody can agree to a question that they haven't begun to hear.
                interjection = ""
                self._line.send(Signal(type="resume"))
            if (interjection and (reply or _is_writing(pending))) or _was_stopped(reply):
                self._cut_short(pending)
                return interjection
            if reply and end is None:
                narration.finish(words_of(reply))
                end = self._line.mark()
            # A model's claim to have done something is about to be corrected.
            elif not reply and not claims_an_action(draft := pending.progress.draft.text):
                narration.follow(draft)
            self._last_said = narration.everything
            match await self._line.next():
                case Reached() as reached if reached == end:
                    return ""
                case Notice(type="sounding"):
                    has_sounded = True
                    self._enter("speaking")
                case Notice(type="talking") if self._can_talk_over:
                    self._is_talking = True
                case Heard() as heard if self._can_talk_over:
                    self._is_talking = False
                    verdict = self._judge(heard)
                    if verdict == "message":
                        interjection = f"{interjection} {heard.text}".strip()
                    elif verdict == "hush" or (verdict == "doubtful" and not _asks(pending)):
                        self._cut_short(pending)
                        return interjection
                    elif not interjection:
                        self._carry_on(heard)

    def _carry_on(self, heard: Heard) -> None:
        self._line.send(Signal(type="resume"))
        self._false_alarms += heard.began_over_kreo
        if self._false_alarms >= _MOST_FALSE_ALARMS:
            self._can_talk_over = False
            self._stop_listening()

    def _cut_short(self, pending: Pending) -> None:
        self._line.send(Signal(type="hush"))
        # Only the model's writing is stopped. A request that is still on its way must be met.
        if _reply_to(pending) is None and _is_writing(pending):
            self._runs.stop(pending.progress.conversation_id)

    def _stop_listening(self) -> None:
        self._line.send(Listen(hearing="nothing"))
        self._line.send(Signal(type="resume"))
        self._is_talking = False

    def _judge(self, heard: Heard) -> Verdict:
        return judge(heard, self._last_said, self._configuration.settings)

    def _enter(self, state: VoiceState) -> None:
        self._show(state, self._id)


def _reply_to(pending: Pending) -> Reply | None:
    return pending.reply.result() if pending.reply.done() else None


def _is_writing(pending: Pending) -> bool:
    draft = pending.progress.draft
    return bool(draft.text or draft.reasoning)


def _was_stopped(reply: Reply | None) -> bool:
    return reply is not None and reply.status == "stopped"


def _asks(pending: Pending) -> bool:
    reply = _reply_to(pending)
    return reply is not None and reply.asks


def _confirms(reply: Reply) -> bool:
    return any(isinstance(step.outcome, Confirm) for step in reply.steps)


def _is_farewell(reply: Reply | None) -> bool:
    if reply is None or reply.asks:
        return False
    return any(step.request.intent == FAREWELL.intent for step in reply.steps)
