"""What a message must say before the router may act on its likeness to a skill's examples.

Likeness alone can't tell "what's on my calendar" from "what's on in town", nor a request from a
story about one. A skill that has no cues here is never chosen by the router, only by the model.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kreo.agent.grammar.manners import undress
from kreo.language.durations import duration
from kreo.language.numbers import number
from kreo.language.rules import Rule, one_of, phrase
from kreo.language.tokens import Sentence
from kreo.language.when import any_when
from kreo.skills.lists.names import list_name
from kreo.skills.tasks.vocabulary import wording

KEPT = wording(
    "reminder[s]|alarm[s]|notification[s]|{CALENDAR}|event[s]|meeting[s]|appointment[s]|task[s]",
    "todo[s]|to dos|chore[s]|errand[s]|(to do|job[s]) list|list of (things|to do[s]|jobs|stuff)",
)
_TIMER = phrase("timer[s]|countdown|count[ing] down")
_LIST = list_name.map_span(lambda name, span: name if len(span.words) > 1 else None)

ADDING = wording(
    "set|setup|add[ed]|adding|put|create[d]|make|made|schedule[d]|book[ed]|enter[ed]|include[d]",
    "place[d]|insert|save[d]|mark|note|write|jot|pencil|stick|pop|arrange|block|start[ed]|new",
    "get|give|send|use|do with|update[d]|belong[s]|go (on|in|off)|be (on|in)|would be|setting",
) | phrase("need[s]|needing|want|like|have").not_before(phrase("to|help|advice|some"))
REMOVING = wording(
    "{REMOVE}|{HALT}|deleted|removed|cancelled|canceled|erased|cleared|wiped|gone|blank|rid",
    "binned|scrapped|dropped|ditched|deleting|removing|cancelling|clearing|emptied|emptying",
    "(take|taken|come|turn|turned|switch|get) [{x}] (off|out|away)|(has|have|can|needs) to go",
)
FINISHING = wording("{DONE}|(tick|ticked|check|checked|cross|crossed|strike) [{x}] (off|out)")
MOVING = phrase("move[d]|reschedule[d]|change[d]|postpone[d]|rename[d]|instead|later|earlier")
PROMPTING = phrase(
    "remind[ed]|reminding|notify|notified|alert[ed]|prompt[ed]|nudge",
    "(to|me) remember|forget|forgetting|slip my mind",
)
WAKING = phrase("wake|woken|awake|out of bed|(get|be) up")
#: Without a time, wanting to get up is a resolution, and no alarm.
_ROUSING = PROMPTING | phrase("{waking} [{gap}] {when}", waking=WAKING, when=any_when)

#: Meetings and events are the town's too, unless they are said to be the user's.
_MINE = phrase(
    "my|our|i|i've|we|for me|alarms|reminders|meetings|appointments|the (calendar|diary)",
    "(alarm|reminder|meeting|appointment) [is] (set|scheduled|for|on|at|with|start[s]|time)",
)
_ADVICE = phrase("should|how (to|do|can)|best|better|good|tips|ideas|advice|why|prepare|too many")
_SOFTWARE = phrase("app[s]|feature|code|script|program|website|python|javascript|excel|outlook")
_ELSEWHERE = phrase(
    "(near|around) (me|here|us)|nearby|local|town|city|area|neighbourhood|neighborhood",
    "reservation[s]|email[s]|playlist|song[s]|podcast|order|buy|purchase",
)
_ASKING = wording(
    "{SHOW}|what[s]|which|when[s]|who|where|how[s]|any|anything|whether|if|know|hear|read",
    "details|fill me in",
    "(do|did|have|am|was|will) (i|we|you)|(is|are|was|were) (there|my|the)|does|rundown",
)
_QUESTION = phrase("is|are|does|do|did|will|should")
_OPERATION = one_of(
    """plus minus times divided divide multiply multiplied subtract add sum total product squared
    cubed root power percent percentage % + * × ÷ ^ x tip split share average factorial third
    math maths arithmetic calculation convert conversion converting equivalent"""
)
_UNIT = phrase(
    "inch[es]|foot|feet|yard[s]|mile[s]|(metre|meter|centimetre|centimeter|kilometre|kilometer)",
    "metres|meters|centimetres|centimeters|kilometres|kilometers|millimetres|millimeters|km|cm",
    "ounce[s]|pound[s]|stone|gram[s]|kilo[s]|kilogram[s]|kg|cup[s]|pint[s]|quart[s]|gallon[s]",
    "litre[s]|liter[s]|millilitre[s]|milliliter[s]|teaspoon[s]|tablespoon[s]|celsius|fahrenheit",
)
_SKY = phrase(
    "weather|forecast|rain[s]|raining|rainy|snow[ing]|sunny|cloudy|wind[y]|storm[s]|humid[ity]|fog[gy]",
    "temperature[s]|degrees|hot|cold|warm|chilly|freezing|icy|umbrella|jacket|coat|outside|outdoors",
)
_CLOCK = phrase(
    "(what|which|current|local|exact|today's|tomorrow's) (time|hour|date|day|weekday|month|year)",
    "the (time|date|clock)|time (in|at|now|there|difference|gap|zone[s])|timezone[s]|gmt|utc",
    "how late|hours (ahead|behind)|is (it|today) {day}",
    day=any_when,
)
_SUN = phrase(
    "sunrise|sunset|dawn|dusk|daylight|(get|gets|getting) (dark|light)",
    "sun (rise[s]|set[s]|(come|comes|go|goes) (up|down))",
)
#: Words that seldom turn up in chat, and so count in favour of any skill whose cues fit.
TELLING = phrase(
    "alarm[s]|reminder[s]|timer[s]|(my|the) (calendar|diary|agenda)|(to do|todo) list|timezone",
    "time zone|the weather|remind me to|(be|being) reminded",
    "(delete|remove|cancel|set|add) [the|a|an|my] (meeting|event)",
)


class Cues(NamedTuple):
    needed: tuple[Rule[object], ...]
    """The message must have every one of these."""
    barred: Rule[object] | None = None

    def fit(self, sentence: Sentence) -> bool:
        is_barred = self.barred is not None and self.barred.search(sentence) is not None
        return not is_barred and all(rule.search(sentence) for rule in self.needed)


_opening_question = _QUESTION.map_span(lambda said, span: said if span.start == 0 else None)
_inquiry = _ASKING | _opening_question
_KNOWING = phrase("to (know|see|hear)|information|(remind|notify|alert) (the|my|him|her|them)")
_quantity = _UNIT | number
_MATHS = phrase("{a} [{gap}] {b}|math[s]|arithmetic|calculation|root", a=_quantity, b=_quantity)
_unmaking = wording("delete[d]|remove[d]|cancel[led|ed]|erase[d]|clear[ed]|empty|rid")

CUES: Mapping[str, Cues] = {
    "task.create": Cues((KEPT | _ROUSING, ADDING | _ROUSING), _unmaking | _KNOWING | _SOFTWARE),
    "task.delete": Cues((KEPT, REMOVING)),
    "task.complete": Cues((KEPT | _LIST, FINISHING)),
    "task.update": Cues((KEPT, MOVING)),
    "task.list": Cues(
        (
            KEPT | phrase("remember|remind[ed]|forget|planned|scheduled|i (free|busy)"),
            _inquiry,
            _MINE,
        ),
        _ELSEWHERE | _ADVICE | _SOFTWARE,
    ),
    "timer.create": Cues(
        (_TIMER | duration, _TIMER | phrase("time me|beep|buzz|know|clock")), _unmaking | _SOFTWARE
    ),
    "timer.show": Cues((_TIMER, _inquiry), _ADVICE | _SOFTWARE),
    "list.add": Cues((_LIST, ADDING), _unmaking | KEPT | phrase("list for (a|an)")),
    "list.remove": Cues((_LIST, REMOVING), KEPT),
    "list.clear": Cues((_LIST, phrase("empty|emptied|emptying|clear[ed]|clearing|wipe[d]")), KEPT),
    "list.show": Cues((_LIST, _inquiry), _ELSEWHERE | _ADVICE | _SOFTWARE | KEPT),
    "clock": Cues((_CLOCK,), phrase("my|your|more time|time (to|for)|time (does|do|will|can)")),
    "sun": Cues((_SUN,)),
    "weather": Cues((_SKY,), phrase("in here|thermostat|oven|ac|mars|venus|jupiter|moon|why")),
    "calculate": Cues(
        (_OPERATION | _UNIT | phrase("how many times|come to|away from"), _MATHS),
        phrase("calories|protein|recipe|cup[s] of (tea|coffee)"),
    ),
}

_POLITE = phrase(
    "please|pls|(can|could|would|will) (you|u)|(can|could|may) (i|we)|need[s]|needing|want|must",
    "(i'd|would) (like|love|be)|should|(has|have|got) to|gotta|could (do with|use)|let's|is to be",
    "make sure|can (go|come|be)|belong[s]|ought to|could (really|also) (do with|use)",
)
_ORDER = wording(
    "{MAKE}|{PUT}|{REMOVE}|{HALT}|{MOVE}|book|pencil|block|reserve|tick|cross|check off|count|time",
    "remind|notify|alert|wake|send|keep|help|let me|beep|buzz|take|turn|free up|ensure|rename",
)
_STORY = phrase(
    "(i|we) [just|also|always|usually|never|already] (set|put|added|made|had|was|were|did|forgot"
    "|deleted|removed|cancelled|canceled|moved|booked|wanted|needed|used|tried|thought|wish)",
    "he|she|they|he's|she's|said|says|texted|wrote|lol",
    "asked|told (me|him|her|them)|yesterday|last (night|week)|ago",
    "if|unless|whether|suppose|imagine|pretend|maybe|perhaps|might|wonder|wondering|thinking",
    "(should|would|could) (have|of) (set|put|made|added)|should've",
    "(should|shall) (i|we)|you should",
)
_NEGATION = phrase(
    "don't|do not|never|not|didn't|won't|wouldn't|shouldn't|no need|nobody"
).not_before(phrase("[let (me|us|it|that)] (forget|slip)"))
_ASKS_ABOUT = phrase(
    "what[s]|which|when[s]|who[s]|where[s]|why|how[s]|is|are|was|were|does|did|has",
    "(do|have|am|will|would) (i|we)|(do|have) you|(tell|show) me|explain|check (if|whether)",
)


def asks_for_action(sentence: Sentence) -> bool:
    """Whether it is put as an order or a wish, and not as a question, a story or a supposition."""
    bare = undress(sentence)[-1]
    if _ASKS_ABOUT.matches(bare) or _STORY.search(bare) or _NEGATION.search(bare):
        return False
    clause_starts = {0, *(at + 1 for at, token in enumerate(bare.tokens) if token.after)}
    clause_starts |= {at + 1 for at, word in enumerate(bare.words) if word in ("and", "so")}
    is_order = any(
        _ORDER.matches(bare, at) and bare.word(at) not in ("i", "do") for at in clause_starts
    )
    return is_order or _POLITE.search(sentence) is not None
