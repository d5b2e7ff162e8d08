"""Questions in a wording that no phrase has. Reading one out changes nothing, so it takes little:
any question made only of agenda words, days, and perhaps the name of one stored task.
"""

from kreo.language.rules import phrase
from kreo.language.tokens import Sentence, word_set
from kreo.language.when import find_times, period
from kreo.skills.agenda.questions import FRAME, MY_DAY, Question, find_wanted, name_own_days
from kreo.skills.declaration import Scene
from kreo.skills.tasks.choosing import Targeted, is_meant
from kreo.skills.tasks.finding import load_just_spoken, refer
from kreo.skills.tasks.vocabulary import wording

_MOST_WORDS = 18
_ASKING = wording(
    "what[s]|whatve|which|when[s]|how[s]|is|are|am|was|does|anything|any|much|busy|{SHOW}",
    "(do|did|have|will|should) (i|we|you)|(sum|summarise|summarize|recap|brief|outline|run)",
    "(fill|catch) me|i (forget|can't remember|wonder)|remind me (what|when|which)",
)
_DEEDS = word_set("delete deleted cancel cancelled remove removed move moved change changed")
_ALSO_IDLE = _DEEDS | word_set(
    "or after then cant dont remember exactly long longer until till til soon away off far hours"
    " minutes"
    " wait thing dates date"
)
#: Without one of these, "what happened today" and "how was today" are about the world.
_OF_PLANS = word_set(
    """i im ive we weve me my on anything else left busy free clear shaping look looks looking
    lowdown rundown recap summary overview breakdown planned plan plans due booked thing things
    about like rest show list read got packed hectic quiet much lot lots run summarise summarize"""
)
_NOT_PLANS = phrase("happened|happen|you (doing|up to|going|have|got)|should i (do|get|make|take)")
_MISSED = phrase("(i|i've) (miss|missed)")
_OWNING_DAYS = word_set("todays tomorrows tonights")
_WAIT = phrase("how (long|soon|far|much (time|longer)|many (days|hours|minutes))")
_AFTER = phrase("what[s] [is|comes|have i got|do i have] [on|next] after")
_OF_IT = word_set("it that remind")
_OF_ITS_TIME = word_set("when whens time day date back long soon far set put")


def read_loose_question(sentence: Sentence, scene: Scene) -> Question | None:
    asks = _ASKING.matches(sentence) or "?" in sentence.tokens[-1].after
    # Only "did I cancel the vet" may have such a verb: "summarise this: cancel the vet" may not.
    changes = sentence.key_set & _DEEDS and sentence.word(0) not in ("did", "have", "was", "is")
    if changes or not asks or len(sentence) > _MOST_WORDS or _NOT_PLANS.search(sentence):
        return None
    if _MISSED.search(sentence) and sentence.key_set <= FRAME:
        return Question(wanted="missed")
    sentence = name_own_days(sentence)
    sentence = sentence.reword(
        {at: word[:-1] for at, word in enumerate(sentence.words) if word in _OWNING_DAYS}
    )
    days = list(period.find_all(sentence))
    timed = [(day.start, day.end) for day in days]
    timed += [(time.start, time.end) for time in find_times(sentence)]
    rest = sentence.without(timed)
    named = rest.without(
        (at, at + 1) for at, word in enumerate(rest.words) if word in FRAME or word in _ALSO_IDLE
    ).quote()
    wanted = Question(about="it", wanted="until" if _WAIT.search(sentence) else "when", named=True)
    if named and refer(named).words and is_meant(Targeted(task=named), scene):
        is_advice = sentence.word(0) in ("should", "how", "hows") and wanted.wanted != "until"
        if is_advice or refer(named).own or "should" in sentence.words:
            return None
        if _AFTER.matches(sentence):
            return Question(about=named, wanted="next", after_spoken=True)
        return wanted.model_copy(update={"about": named})
    if not (named or days) and rest.key_set & _OF_IT and rest.key_set & _OF_ITS_TIME:
        return wanted if len(load_just_spoken(scene)) == 1 else None
    return _ask_of_days(sentence, named, scene)


def _ask_of_days(sentence: Sentence, named: str, scene: Scene) -> Question | None:
    days, own = period.search(sentence), MY_DAY.search(sentence)
    if named not in ("", *(sentence.words[own.end - 1 : own.end] if own else ())):
        return None
    only_days = days and days.end - days.start == len(sentence) and not scene.dialogue.turns
    if (sentence.key_set.isdisjoint(_OF_PLANS) and not only_days) or _WAIT.search(sentence):
        return None
    if days:
        about = sentence.quote(days.start, days.end)
        about += "" if refer(about).period else " today"
    elif own and sentence.word(own.start) == "my":
        about = "today" if sentence.word(own.end - 1) == "day" else f"this {named}"
    else:
        return None
    wanted = find_wanted(sentence, refer(about))
    return Question(about=about, wanted="free" if "clear" in sentence.words else wanted)
