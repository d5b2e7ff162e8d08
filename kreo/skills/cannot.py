"""Says plainly what Kreo can't do, so that no model claims to have done it."""

from pydantic import Field

from kreo.domain.outcomes import Outcome, Say
from kreo.language.rules import Rule, either, free_text, phrase
from kreo.language.tokens import Span, word_set
from kreo.language.when import extract_when
from kreo.skills.declaration import Arguments, Context, Skill
from kreo.skills.questions import asked, reread


class Impossible(Arguments):
    request: str = Field(default="", description="What was asked for, in the user's words.")


_OFFER = "I can remind you to do it, if you tell me when."
_MESSAGES = (
    "I can't send or read texts, emails or other messages. "
    "I can help you word one, or remind you to send it."
)
_CALLS = f"I can't make or answer calls. {_OFFER}"
_PLACES = (
    "I can't remind you by location, because I can't tell where you are, so nothing is set. "
    "Give me a time instead, such as “remind me at 5 to buy foil”."
)
_DEVICES = (
    "I can't reach your phone or any other device. "
    "My reminders and alarms go off only on this PC, while Kreo is running."
)
_MEDIA = "I can't play or control music, radio or video."
_HOUSE = f"I can't control lights, heating or other devices. {_OFFER}"
_BUYING = "I can't buy, order, book or pay for anything. I can put it on a list, or remind you."
_STOPWATCH = "I can't run a stopwatch. I can count down: say “timer for 10 minutes”."
_PROGRAMS = "I can't open or close programs, or control this PC."
_ANYTHING = "I can't do that: I act only on this PC. Say “help” to see what I can do."

_KREOS_OWN = word_set(
    "remind reminder reminders timer timers alarm alarms list lists task tasks todo calendar"
    " done finished snooze"
)
#: After "call" or "text", these show that no person follows: "call it lunch", "text me at 5".
_NOT_PEOPLE = word_set(
    "me it that this them you off is was of to a an in on for from by with and or back out up"
    " what how size box editor file format formatting address etiquette number numbers stack"
    " center centre battery case screen s ideas template marketing"
)
_rest = free_text.where(lambda span: _KREOS_OWN.isdisjoint(span.words))
_SLOTS: dict[str, Rule[object]] = {
    "rest": _rest,
    "someone": _rest.where(lambda span: span.words[0] not in _NOT_PEOPLE),
    "few": _rest.where(lambda span: len(span.words) <= 3),
    "person": _rest.where(lambda span: len(span.words) <= 2 and span.words[0] not in ("me", "us")),
    "mail": phrase("text[s] [message[s]]|sms|message[s]|email[s]|e mail[s]|whatsapp[s]|dm|tweet"),
    "phone": phrase("phone|mobile|cell [phone]|iphone|android|smartphone|[smart|apple] watch|ipad"),
    "music": phrase(
        "music|song[s]|track|tune[s]|album|playlist|radio|podcast|audiobook|spotify|youtube"
        "|netflix|jazz|rock|pop|classical|blues|fm|video|movie|film"
    ),
    "device": phrase(
        "light[s]|lamp[s]|heating|heater|thermostat|boiler|ac|air (con|conditioning|conditioner)"
        "|fan|tv|television|telly|plug|socket|kettle|oven|vacuum|hoover|blinds|curtains|volume"
    ),
    "switch": phrase("turn|switch|put|shut|power"),
    "how": phrase("on|off|up|down"),
}


def _refuse(reply: str, *wordings: str) -> Rule[str]:
    return phrase(*wordings, **_SLOTS).means(reply)


_arrival = phrase(
    "(when|whenever|once|as soon as|next time) (i|we) [next] ((get|come|go) [back] (home|there|to)"
    "|get (in|back)|arrive|reach|leave|pass|walk (past|into|in)|drive (past|by))",
    "(when|whenever|once|as soon as|next time) (i'm|we're) [next|back] (at|in|near|home|passing)",
    "on (my|the) way (home|to)|based on [my] location|location based",
).not_before(phrase("bed|sleep|a meeting|the mood|touch|chapter|level|page"))
#: "Remind me what to say when I get there" asks for an answer now.
_RECALLING = frozenset({"what", "how", "who", "why", "where", "which"})
_alert_opening = phrase(
    "remind me|(set|add|create|make) [a|an] [location [based]] (reminder|alarm|alert)",
    "(alert|notify|ping|nudge|tell) me|let me know",
)


def _is_placed(span: Span) -> bool:
    """With a time as well, it is an ordinary reminder that happens to mention a place."""
    sentence = span.sentence
    if span.end < len(span.source) or not (found := _arrival.search(sentence)):
        return False
    if found.start == 0:
        is_request = _alert_opening.search(sentence) is not None
    else:
        is_request = bool(_alert_opening.matches(sentence)) and not sentence.key_set & _RECALLING
    return is_request and extract_when(sentence)[0] is None


_refusal: Rule[str] = either(
    free_text.where(_is_placed).means(_PLACES),
    _refuse(
        _DEVICES,
        "(remind|alert|notify|ping|wake) me [up] (on|via|through) my {phone} [too|as well|instead]",
        "(send|sync|push|forward|put|show|get) [my|the|these|this|a] (it|that|them|reminder[s]"
        "|alarm[s]|notification[s]|[shopping] list[s]|task[s]) (to|on|with|onto) my {phone} [too]",
        "(set|make) (a|an) (reminder|alarm|timer) on my {phone}",
        "(will|does|do|can) [my|the] (it|this|that|they|these|reminder[s]|alarm[s]) [{few}]"
        " (on|to|with|reach) my {phone} [too|as well]",
        "(remind|notify|alert) me (by|via|with a) {mail}|(find|locate|ring|ping) my {phone}",
        "(ping|buzz|alert|notify|ring) my {phone} (when|at|in|if) {anything}",
        "(send|sync|push|forward) {anything} (to|with|onto) my {phone}",
        "put (that|this|the|my) (reminder[s]|alarm[s]|timer[s]) on my {phone}",
    ),
    _refuse(
        _MESSAGES,
        "(text|message|email|e mail|whatsapp|dm|sms|tweet) {someone}",
        "(send|forward|shoot|fire off) [{few}] {mail} [{rest}]|send (it|that|this) to {someone}",
        "(drop|ping) {person} (a|an) [quick] {mail} [{rest}]",
        "(check|read|open) [me] my [new|latest|last|unread] ({mail}|voicemail[s]) [{rest}]",
        "[do i have|have i got|are there|did i get] any [new|unread] {mail} [{rest}]",
        "(reply|respond) to [{few}] {mail} from {rest}",
        "(post|share) [{rest}] (on|to) (facebook|twitter|instagram|linkedin)",
        "(tell (mum|mom|dad|my {few})|let {person} know) (that|i'm|i'll|i|we're|we'll) {rest}",
    ),
    _refuse(
        _CALLS,
        "(call|phone|ring|dial|facetime|video call) {someone}",
        "(make|place|start) a [phone|video] call [{rest}]|give {someone} a (call|ring)",
    ).map_span(lambda reply, span: reply if len(span.words) <= 8 else None),
    _refuse(
        _MEDIA,
        "(play|put on|shuffle|stream|pause|skip|resume|stop) [{few}] {music} [{rest}]",
        "play {few} by {rest}|play some[thing] [{few}]|put [some|the] {music} on|next (song|track)",
    ),
    _refuse(
        _HOUSE,
        "{switch} {how} [{few}] {device} [{rest}]|{switch} [{few}] {device} {how} [{rest}]",
        "(dim|brighten|lower|raise|mute) [{few}] {device} [{rest}]|{device} {how}",
        "(set|change|turn) [{few}] {device} to {few}",
        "(lock|unlock|open|close) (the|my) [front|back|garage] (door[s]|blinds|curtains|garage)",
    ),
    _refuse(_STOPWATCH, "[start|set|begin|stop|run] [a|the|my] (stopwatch|stop watch) [{rest}]"),
    _refuse(
        _PROGRAMS,
        "(open|launch|start|close|quit) [up] [the|my]"
        " (chrome|firefox|browser|word|excel|outlook|steam|discord|notepad|spotify|youtube"
        "|{few} app)",
        "(shut down|shutdown|restart|reboot|lock|turn off) (the|my|this) (pc|computer|laptop)"
        "|take a screenshot",
    ),
    _refuse(
        _BUYING,
        "(order|buy|purchase) [{rest}] (online|(on|from|off) (amazon|ebay|deliveroo|just eat))",
        "(order|buy) (me|us) {rest}|order [a|some] (pizza|takeaway|takeout|food|curry) [{rest}]",
        "(book|order|get|call|reserve) [me|us] (a|an) (taxi|cab|uber|lyft) [{rest}]",
        "(book|reserve) [me|us] (a|an) (table|flight|hotel|room|ticket|train) [{rest}]",
        "(transfer|send|wire) [some] (money|(£|$|€) {few}) to {rest}",
    ),
)


def _handle(impossible: Impossible, _: Context) -> Outcome:
    return Say(text=next(reread(asked(_refusal), impossible.request), _ANYTHING))


CANNOT = Skill(
    intent="cannot",
    summary="Texts, calls, email, music, smart devices, purchases and reminders by place, "
    "which Kreo can't do.",
    arguments=Impossible,
    examples=(
        "text Priya that the train is delayed",
        "send a WhatsApp to the football group",
        "email the landlord about the boiler",
        "have I got any new messages",
        "phone my sister",
        "give the surgery a ring",
        "remind me when I leave work to get petrol",
        "alert me as soon as I'm near the post office",
        "send my reminders to my iPhone",
        "put on some jazz",
        "skip this track",
        "switch off the landing light",
        "turn the heating up a bit",
        "lock the back door",
        "order me a pepperoni pizza",
        "buy printer ink from Amazon",
        "get me a cab to the station",
        "post this on Instagram",
        "transfer £40 to Dev",
    ),
    phrases=(_refusal.map_span(lambda _, span: Impossible(request=span.text)),),
    handle=_handle,
)
