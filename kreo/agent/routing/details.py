"""A request's details, picked out of a message that no phrase fits.

Arguments are filled by their names. One that has no reader here is left out, and its skill asks.
"""

from collections.abc import Callable, Mapping
from typing import Any

from kreo.agent.grammar.manners import undress
from kreo.agent.routing.cues import ADDING, FINISHING, KEPT, MOVING, PROMPTING, REMOVING, WAKING
from kreo.language.durations import duration
from kreo.language.rules import Rule, phrase
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import extract_when, find_times, period
from kreo.skills.declaration import Skill
from kreo.skills.lists.names import list_name
from kreo.skills.tasks.matching import SMALL_WORDS
from kreo.skills.tasks.vocabulary import wording

_FRAME = SMALL_WORDS | word_set(
    """please can could would will should must shall need needs want like love do does there
    theres so just also really going gonna gotta onto into sure let lets dont ill im us now handy
    good great nice ready named called titled as new fresh current one more any anymore longer
    belong belongs before after ahead again kindly go ought lovely being"""
)
_OF_THE_ASKING = ADDING | PROMPTING | wording("{CALENDAR}|{TODO_LIST}|list|reminder[s]|alarm[s]")
_OF_THE_ASKING |= WAKING | phrase("notification[s]|event[s]|task[s]|help me|ring")
_KINDS: Mapping[str, Rule[object]] = {
    "alarm": WAKING | phrase("alarm[s]"),
    "reminder": phrase("remind[ed]|reminder[s]|notify|notified|notification|alert[ed]"),
    "todo": wording("(to do|todo|job[s]) list|list of|todo[s]|to dos|task[s]|chore[s]|errand[s]"),
    "event": wording("{CALENDAR}|event[s]|meeting[s]|appointment[s]"),
}
_NOUNS = {"alarm": "alarms", "reminder": "reminders", "todo": "my to-do list", "event": ""}
_CHANGING = REMOVING | FINISHING | MOVING
_unlisting = wording("{REMOVE}|removed|deleted|take|taken|come|gone|run out")
_the_list = phrase("(my|our|the) {name}", name=list_name)


_details: dict[str, dict[str, dict[str, Any]]] = {}


def list_details(skill: Skill[Any]) -> dict[str, dict[str, Any]]:
    """The schema of each argument that is given in the user's words, by its name."""
    if skill.intent not in _details:
        _details[skill.intent] = skill.arguments.model_json_schema().get("properties", {})
    return _details[skill.intent]


def read_details(skill: Skill[Any], sentence: Sentence) -> dict[str, Any]:
    bare = undress(sentence)[-1]
    readers = _READERS | _READERS_BY_INTENT.get(skill.intent, {})
    found = {name: readers[name](bare) for name in list_details(skill) if name in readers}
    return {name: value for name, value in found.items() if value}


def _places(rule: Rule[object], sentence: Sentence) -> set[int]:
    return {at for found in rule.find_all(sentence) for at in range(found.start, found.end)}


def _trim(sentence: Sentence, framing: Rule[object]) -> str:
    """From the first word to the last that does more than frame the request."""
    framed = _places(framing, sentence)
    own = [at for at, word in enumerate(sentence.words) if at not in framed and word not in _FRAME]
    return sentence.quote(own[0], own[-1] + 1) if own else ""


def _read_when(sentence: Sentence) -> str:
    rest = extract_when(sentence)[1].tokens
    return Sentence(sentence.text, (t for t in sentence.tokens if t not in rest)).quote()


def _read_kind(sentence: Sentence) -> str:
    return next((kind for kind, rule in _KINDS.items() if rule.search(sentence)), "")


def _read_title(sentence: Sentence) -> str:
    return _trim(extract_when(sentence)[1], _OF_THE_ASKING)


def _read_task(sentence: Sentence) -> str:
    """Its nouns and times stay, since they say which task is meant."""
    kept = _places(KEPT, sentence)
    # "Take the dentist off" is one match, and only its two ends are the verb.
    verbs = {at for found in _CHANGING.find_all(sentence) for at in (found.start, found.end - 1)}
    framing = _FRAME - SMALL_WORDS
    return sentence.without(
        (at, at + 1)
        for at, word in enumerate(sentence.words)
        if at not in kept and (at in verbs or word in framing) and word != "off"
    ).quote()


def _split_move(sentence: Sentence) -> tuple[str, str]:
    """The task and its new time, which is the last one named."""
    if not (times := find_times(sentence)):
        return _read_task(sentence), ""
    new = times[-1]
    return _read_task(sentence.slice(0, new.start)), sentence.quote(new.start, new.end)


def _read_about(sentence: Sentence) -> str:
    """Only a kind and its days. A misread title would give a false "you have none"."""
    days = period.search(sentence)
    noun = _NOUNS.get(_read_kind(sentence), "")
    return f"{noun} {sentence.quote(days.start, days.end) if days else ''}".strip()


def _read_length(sentence: Sentence) -> str:
    lengths = list(duration.find_all(sentence))
    return sentence.quote(lengths[0].start, lengths[0].end) if len(lengths) == 1 else ""


def _read_list(sentence: Sentence) -> str:
    named = (found for found in list_name.find_all(sentence) if found.value)
    return next((found.value for found in named if sentence.word(found.start) in SMALL_WORDS), "")


def _read_items(sentence: Sentence) -> str:
    return _trim(sentence, _OF_THE_ASKING | _unlisting | _the_list)


_Readers = dict[str, Callable[[Sentence], str]]
_READERS: _Readers = {
    "question": Sentence.quote,
    "when": _read_when,
    "kind": _read_kind,
    "task": _read_task,
    "about": _read_about,
    "length": _read_length,
    "list": _read_list,
}
_READERS_BY_INTENT: dict[str, _Readers] = {
    "task.create": {"title": _read_title},
    "list.add": {"items": _read_items},
    "list.remove": {"task": _read_items},
    "task.update": {
        "task": lambda sentence: _split_move(sentence)[0],
        "when": lambda sentence: _split_move(sentence)[1],
        "list": lambda _: "",
    },
}
