"""Questions that lean on the conversation, or that no phrase reads."""

from datetime import date, timedelta

from kreo.language.rules import free_text, phrase, words
from kreo.language.tokens import Sentence, word_set
from kreo.language.wording import MONTH_NAMES
from kreo.skills.agenda.loose_questions import read_loose_question
from kreo.skills.agenda.questions import FRAME, INTENT, Question, accepts
from kreo.skills.declaration import Scene
from kreo.skills.questions import continued
from kreo.skills.tasks.choosing import amend
from kreo.skills.tasks.finding import find_window, load_just_spoken, refer
from kreo.skills.tasks.mentions import find_mention
from kreo.skills.tasks.references import read_reference

_FRAGMENT = continued(free_text)
_STEP = continued(
    words({"the (day after [that]|next day|following day)": 1, "the day before [that]": -1})
)
_WEEK_STEP = continued(
    words({"the (week after [that]|following week)": 1, "the week before [that]": -1})
)
_THEN = continued(phrase("[what's] after that|then [what]|[the] next [one]|the one after [that]"))


def follow_up(sentence: Sentence, scene: Scene) -> Question | None:
    """Reads "and tomorrow?" and "what about the vet?" after a question."""
    return (
        _continue(sentence, scene)
        or _ask_if_saved(sentence, scene)
        or _ask_of_mention(sentence, scene)
        or read_loose_question(sentence, scene)
    )


_CHECKING = phrase("did|is|has|have|was|are you sure|so (is|did)|you (got|get)")
_SAVING = word_set(
    "save saved set in got get added add go through there work worked stored sure done"
)
_ABOUT_SAVING = _SAVING | word_set(
    "did is has have was are so you i it that this the one reminder alarm been actually really "
    "definitely properly ok okay all now right just manage to calendar my down thats its"
    " checking check yes yeah definitely diary"
)
_ASKS_WHEN = phrase("when[s]|(what|which) (time[s]|day[s]|date[s])")
_ASKS_WAIT = phrase("how (long|soon|much (time|longer)|many (days|hours|minutes))")
_ASKING = phrase(
    "when[s]|what|which|how|(remind|tell) me|do you know|any idea|i (forget|can't remember)"
)
_WAITING = word_set("long longer until till til exactly soon hours minutes")
_NOT_ITS_TIME = word_set(
    "open opens close closes shut best good take takes last invented born usually normally cook"
)


def _ask_if_saved(sentence: Sentence, scene: Scene) -> Question | None:
    checks = (
        _CHECKING.matches(sentence) or "?" in sentence.tokens[-1].after
    ) and sentence.key_set & _SAVING
    fits = checks and _ABOUT_SAVING.issuperset(sentence.words) and load_just_spoken(scene)
    return Question(about="it", wanted="when") if fits else None


def _ask_of_mention(sentence: Sentence, scene: Scene) -> Question | None:
    """Any other question of time that has a stored title in it, and little else."""
    wait = _ASKS_WAIT.search(sentence) and sentence.key_set & {"until", "till", "til", "before"}
    if not (_ASKING.matches(sentence) and (wait or _ASKS_WHEN.search(sentence))):
        return None
    mention = find_mention(sentence, scene)
    others = [word for word in sentence.words if word not in FRAME | _WAITING]
    if mention is None or not _NOT_ITS_TIME.isdisjoint(others):
        return None
    if len(others) > len(mention.words.split()) + 1:
        return None
    return Question(about=mention.words, wanted="until" if wait else "when")


def _write_date(day: date) -> str:
    return f"{day.day} {MONTH_NAMES[day.month - 1]} {day.year}"


def _continue(sentence: Sentence, scene: Scene) -> Question | None:
    last = scene.dialogue.last_request(INTENT)
    if last is None:
        return None
    before = Question.model_validate(last.arguments)
    if (day := scene.dialogue.day) and (days := _STEP.whole(sentence)):
        return Question(about=_write_date(day + timedelta(days=days)))
    if weeks := _WEEK_STEP.whole(sentence):
        shown = find_window(refer(before.about), scene)
        other = (shown.start if shown else scene.now).date() + timedelta(weeks=weeks)
        monday = other - timedelta(days=other.weekday())
        return Question(about=f"the week of {_write_date(monday)}")
    if _THEN.whole(sentence) is not None and len(scene.dialogue.task_ids) == 1:
        return Question(wanted="next", after_spoken=True)
    for said in reversed(_FRAGMENT.wholes(sentence)):
        reference = read_reference(said.sentence)
        if reference.is_timed and not reference.words:
            noun = "" if reference.own else _KIND_WORDS.get(refer(before.about).kinds, "")
            wanted = before.wanted if before.wanted in ("free", "done") else "list"
            return Question(about=f"{noun} {said.text}".strip(), wanted=wanted)
        if reference.own and not reference.words:
            return Question(about=said.text)
        one = amend(before, about=said.text, named=True)
        if before.wanted in ("when", "until") and said.start and accepts(one, scene):
            return one
    return None


_KIND_WORDS: dict[tuple[str, ...], str] = {("alarm",): "alarms", ("reminder",): "reminders"}
