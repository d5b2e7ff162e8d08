"""Questions that only the web can answer, since they are about now: news, scores and prices.

Such a question is sent without the user having said "search", so one that says anything about
the user, or asks for an opinion, is never read as one.
"""

from kreo.language.rules import Rule, either, free_text, phrase
from kreo.language.tokens import Sentence
from kreo.skills.questions import lead_in
from kreo.skills.searching.lookup import Lookup

_MOST_WORDS = 20

PERSONAL = phrase(
    "i|i'm|i've|i'll|i'd|me|my|mine|we|our|ours|you|your|you're|you've|u|kreo|mum|mom|dad",
    "remind|reminder[s]|alarm[s]|timer[s]|task[s]|todo[s]|calendar|diary|agenda|appointment[s]",
    "meeting[s]|message[s]|email[s]|chat|conversation|shopping list",
)
_NOT_FACTUAL = phrase(
    "should|would|imagine|pretend|suppose|fake|fictional|write|poem|story|joke|mean[s]|define",
    "calculate[d]|determined|work[s]|difference between|(good|bad|great|sad) news|weather|forecast",
    "[at] the latest (time|date|possible)|at the latest|history of|in general",
)
_LATELY = phrase(
    "today[s]|tonight[s]|yesterday[s]|last (night[s]|week[s]|weekend[s]|month[s]|season[s])",
    "this (morning[s]|afternoon|evening|week[s]|weekend[s]|month[s]|year[s]|season[s])",
    "[right] now|currently|recently|lately|at the (moment|weekend)|so far|these days",
    "monday[s]|tuesday[s]|wednesday[s]|thursday[s]|friday[s]|saturday[s]|sunday[s]",
)
_ASKING = phrase(
    "(what[s]|who[s]|when[s]|where[s]|which|how[s])|is|are|was|were|did|does|do|has|have|any|anything"
)
_NEWS = phrase("news|headlines|top stories|current (events|affairs)")
_NOT_A_TOPIC = phrase(
    "the|a|no|some|such|that|that's|this|it's|is|what|big|old|terrible|awful|wonderful|brilliant",
    "amazing|excellent|fantastic|exciting|happy|lovely|more|in|watch|watching|hate|love|stop|off",
    "play|pause|welcome|shocking|horrible|awesome|huge|got|have|very|really|much|best|worst",
)
_NEWS_ITSELF = phrase(
    "[what's|what are|what's (in|on|happening in|new in)|any|is there any|anything in] [the]"
    " [today's|latest|top|breaking|morning|current|recent|world|local] [{topic}] {news}"
    " [headlines|update[s]] [(on|about|from|in|for|regarding|with) {subject}] [{lately}]",
    "[what's|what are|any] [the] latest [updates|developments] (on|about|from|in|with) {subject}",
    "what's (happening|going on) (in|around) the world [{lately}]",
    topic=free_text.where(
        lambda span: len(span.words) <= 2 and _NOT_A_TOPIC.search(span.sentence) is None
    ),
    news=_NEWS,
    lately=_LATELY,
)
_CONTEST = phrase(
    "won|win|wins|winning|winner[s]|beat|score[s]|scored|fixture[s]|standings|kick off|election",
    "(the|night's|football|rugby|cricket) (game|match|race|results)|did {team} (lose|get on)",
    "who (played|plays)|who's playing",
)
_MARKET = phrase(
    "(stock|share|bitcoin|gold|oil|petrol|gas|fuel|crypto) price[s]|exchange rate[s]|trading at",
    "stock market|ftse|nasdaq|dow jones",
)
_PRICE = phrase(
    "price[s]|(interest|inflation|mortgage|base) rate[s]|inflation|stocks|shares|trending",
    "how much (is|are) [a|an|the] [{measure} of] (petrol|diesel|gas|oil|gold|silver|bitcoin)",
    "traffic (on|in|into|near|around)|(train|rail|tube|flight) (delays|strike[s])|outage",
    "(in|at) [the] (cinema[s]|theaters|movies)",
)
_NEWEST = phrase(
    "latest|newest|most recent",
    "current (price|value|version|president|prime minister|pm|ceo|champion[s]|leader|population"
    "|score|standings|world record|{word} rate)",
).not_before(phrase("time|date|event[s]|one"))
#: These point at something of the user's, or at what was said before, which no search can know.
_AT_HAND = phrase(
    "bill[s]|order|account|balance|payment|payslip|exam|test result[s]|(this|the) song|tweets",
    "it|that|this (code|one|file|text)|he|she|him|her",
)
_TOPIC = phrase("score[s]|results|fixtures|standings|price[s]")
_SAYING = phrase("is|are|was|were|has|have|had|keep[s]|went|fell|rose|that|that's|it's|so|too|by")
_EXPLAINING = phrase(
    "(a|an) (stock|share|exchange)|affect[s]|cause[s]|why|how (do|does|to)",
    "what (is|are) (the stock market|exchange rates)",
)
_STANDING = phrase(
    "[what's|what was] the [final] [{team}] score [(in|of|for|from) the {match}]",
    "who's (winning|leading|top of) [{contest}]|who won the (game|match|race|fight|election)",
    "who won the [{team}] (game|match)|[what's] [the] (premier league|league) table",
    "when (is|are|do|does) [the] {team} (play|playing) next|when's [the] {team} next (game|match)",
    "when's the next {team} (game|match|race|election|launch)",
    "how much is (a bitcoin|bitcoin|ethereum|gold|{firm} stock) [worth]",
    "[what's] the price of (bitcoin|ethereum|gold|silver|oil|petrol|diesel)",
)
_NOT_A_MATCH = phrase(
    "credit|z|t|f|iq|apgar|test|exam|passing|perfect|highest|maximum|average|film"
)
_EVENT = phrase(
    "what (happened|is happening|is going on) (in|at|with|to) {subject}",
    "what's (happening|going on) (in|at|with) {subject}|who (died|resigned)",
)


def _is_recent(question: Sentence) -> bool:
    if _NEWS_ITSELF.whole(question) is not None:
        return True
    if _STANDING.whole(question) is not None:
        return _NOT_A_MATCH.search(question) is None
    if _AT_HAND.search(question):
        return False
    lately = _LATELY.search(question) is not None
    if not _ASKING.matches(question):
        # Typed as into a search box: "bitcoin price today", "latest iPhone model".
        is_terse = len(question) <= 6 and _SAYING.search(question) is None
        topical = _MARKET.search(question) or (lately and _TOPIC.search(question))
        return is_terse and bool(topical or (_NEWEST.matches(question) and len(question) > 2))
    if _NEWEST.search(question):
        return True
    if _MARKET.search(question):
        return lately or _EXPLAINING.search(question) is None
    return lately and bool(
        _CONTEST.search(question) or _PRICE.search(question) or _EVENT.matches(question)
    )


def _read_question(sentence: Sentence, start: int) -> list[tuple[Lookup, int]]:
    question = sentence.slice(start)
    if len(question) > _MOST_WORDS or PERSONAL.search(question) or _NOT_FACTUAL.search(question):
        return []
    # What was said before or after a question is no part of it, and must not be sent.
    if any(mark in token.after for token in question.tokens[:-1] for mark in "?!;"):
        return []
    return [(Lookup(query=question.quote()), len(sentence))] if _is_recent(question) else []


_question: Rule[Lookup] = Rule(_read_question)
_lead_in = lead_in | phrase("(catch|fill) me (up|in) on|update me on|i want to hear|let me hear")
RECENT: Rule[Lookup] = either(
    phrase("{lead} [about] {question}", lead=_lead_in, question=_question).slot("question"),
    _question,
)
