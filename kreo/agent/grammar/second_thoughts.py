"""Replies that take back the change just made: "no, the rent one", "actually, don't"."""

from kreo.agent.grammar.compounds import ABOUT_STORED
from kreo.domain.outcomes import Request
from kreo.language.rules import phrase
from kreo.language.tokens import Sentence
from kreo.skills import undo
from kreo.skills.declaration import Scene
from kreo.skills.tasks.choosing import find_named
from kreo.skills.tasks.finding import refer
from kreo.skills.tasks.rewording import MARKER

_REGRET = phrase(
    "{marker} (don't [bother|do (it|that)]|do not|i've changed my mind)",
    "[{marker}] (not that one|wrong one|[i've|i] changed my mind)",
    marker=MARKER,
)
_OTHER = phrase(
    "[{marker}] (not that one|wrong one) [i meant] {task}",
    "{marker} {task} [not {wrong}]",
    "not {wrong} (i meant|but) {task}",
    marker=MARKER,
)


def read_second_thought(sentence: Sentence, scene: Scene) -> list[Request]:
    steps = scene.dialogue.last_turn
    if len(steps) != 1 or not undo.changes_in(steps) or steps[0].request.intent == undo.INTENT:
        return []
    taking_back, last = Request(intent=undo.INTENT), steps[0].request
    if _REGRET.whole(sentence) is not None:
        return [taking_back]
    if last.intent not in ABOUT_STORED or not last.arguments.get("task"):
        return []
    for said in reversed(_OTHER.wholes(sentence)):
        text = said["task"].text
        reference = refer(text)
        named = reference.words or (reference.positions and "one" in said["task"].words)
        found = find_named(text, scene)[0] if named and not reference.is_timed else []
        if len(found) == 1 and found[0].id not in scene.dialogue.task_ids:
            arguments = last.arguments | {"task": text, "chosen": [found[0].id], "among": []}
            return [taking_back, last.model_copy(update={"arguments": arguments})]
    return []
