"""Requests to read a link: "summarise example.org/news", "what does <link> say about fees"."""

import re

from kreo.language.rules import Rule, phrase
from kreo.language.tokens import Sentence, Span
from kreo.skills.searching.lookup import Lookup

#: Without a scheme, only these endings tell a site from a file such as "notes.txt".
_ENDINGS = "com|org|net|edu|gov|info|io|dev|uk|ie|au|nz|ca|de|fr|eu"
_LINK = re.compile(
    rf"(?<![\w@./-])(?:https?://|www\.|(?:[a-z0-9-]+\.)+(?:{_ENDINGS})(?![\w@-]|\.\w))[^\s<>\"“”]*",
    re.IGNORECASE,
)
#: A link's place in a sentence. The phrases below are written with it.
_STAND_IN = "¤"

_page = phrase(
    "[this|that|the|these|those|both] [following] [web] (link|page|article|post|story|site|website"
    "|url|blog [post]|piece|thread|recipe|links|pages|articles) [at|on|here]",
    "this [one]|that [one]|these|it|them|both",
)
_target = phrase("[{page}] [for me|please] [-] [¤] [and] [¤] [and] [¤] [{page}]", page=_page)
SUMMARY = phrase(
    "(summarise|summarize|sum up|recap|digest|skim|read|explain|tldr|tl dr|condense) [me] {target}"
    " [for me] [briefly|in (short|brief|a nutshell|a sentence|a few (words|lines|sentences))]",
    "[(give|get|write|show) me|i (need|want)|i'd like|(can|could) i (get|have)|what's|what are]"
    " [a|the] [quick|short|brief] (summary|gist|tldr|tl dr|overview|rundown|recap|(key|main)"
    " (points|takeaways|idea[s])) [of|on|for|from|in] {target}",
    "(what's|what are|tell me what) {target} [is] [all] about [{target}]",
    "(what (does|do)|tell me what) {target} say[s] [{target}]|what's (on|in|at) {target}",
    "(open|read|fetch|check [out]|visit|go to|[(have|take) a] look at) {target} [and|then]"
    " [(summarise|summarize) [it|them]|sum it up|tell me (what it says|about it)|give me the gist]",
    "sum {target} up [for me] [{target}]|tell me about {target}|{target}",
    target=_target,
)
_LINK_FIRST = phrase("¤ [-] [please|(can|could) you [please]] {rest}", rest=SUMMARY)
_WH = phrase("what[s]|when[s]|where[s]|who[s]|how[s]|why|which")
_QUESTION = phrase(
    "{asks} {rest} (on|in|at|from|according to) {target}",
    "[what] (does|do|did) {target} (say|mention|cover|recommend|claim|list|explain) {rest}",
    "(according to|based on|from|using|in|on) {target} {asks} {x}",
    "(summarise|summarize|compare|search|read) {rest}",
    "(open|fetch|check|visit|go to|look at) {target} and (tell|find|see|list|check) {rest}",
    "(find|list|get|extract) {rest} (on|in|from) {target}",
    target=_target,
    asks=_WH,
)
_ASKS = _WH | phrase("is|are|does|do|did")
_ABOUT_THE_ADDRESS = phrase(
    "url[s]|curl|wget|regex|python|javascript|code|script|html|css|endpoint|localhost|dns|domain",
    "error|valid|safe|scam|phishing|legit|suspicious|remind|reminder|block|my|(do|can|should) i",
)
_A_PLAN = phrase("later|tomorrow|tonight|at the weekend")


def find_links(text: str) -> list[tuple[int, int]]:
    """Where each starts and ends, without the punctuation that follows it."""
    places = []
    for match in _LINK.finditer(text):
        link = match[0].rstrip(".,;:!?'’*`")
        while link[-1] in ")]" and link.count(link[-1]) > link.count(
            "(" if link[-1] == ")" else "["
        ):
            link = link[:-1].rstrip(".,;:!?")
        places.append((match.start(), match.start() + len(link)))
    return places


def _read_request(span: Span) -> Lookup | None:
    text, tokens = span.source.text, span.source.tokens
    start, end = tokens[span.start].start, tokens[span.end - 1].end
    places = [(first, last) for first, last in find_links(text) if first < end and last > start]
    if not places or places[0][0] < start:
        return None
    # A link's own punctuation must not part it into clauses. Its last word may have been taken
    # for a courtesy, as in ".../thanks".
    if re.search(r"\W\w", text[end : places[-1][1]]):
        return None
    # Links in a row are read together.
    if _LINK.match(text[end:].lstrip(", ").removeprefix("and ")):
        return None
    between = zip([start, *(p[1] for p in places)], [*(p[0] for p in places), end], strict=True)
    parts = [text[first:last].strip("<>()[]`") for first, last in between]
    sentence = Sentence(f" {_STAND_IN} ".join(parts))
    written = (text[first:last] for first, last in places)
    links = tuple(dict.fromkeys(one if "://" in one else f"https://{one}" for one in written))
    if SUMMARY.whole(sentence) is not None or _LINK_FIRST.whole(sentence) is not None:
        return Lookup(links=links)
    if _ABOUT_THE_ADDRESS.search(sentence) or _A_PLAN.search(sentence):
        return None
    beside_question = sentence.word(0) == _STAND_IN and _ASKS.matches(sentence, 1)
    if beside_question or _after_question(sentence) or _QUESTION.whole(sentence) is not None:
        return Lookup(query=" ".join(" the page ".join(parts).split()), links=links)
    return None


def _after_question(sentence: Sentence) -> bool:
    """As in "how long does it bake? <link>"."""
    is_last = len(sentence) > 1 and sentence.words[-1] == _STAND_IN
    return is_last and "?" in sentence.tokens[-2].after and bool(_ASKS.matches(sentence))


def _read_to_end(sentence: Sentence, start: int) -> list[tuple[Lookup, int]]:
    found = _read_request(Span(sentence, start, len(sentence)))
    return [(found, len(sentence))] if found else []


LINK_REQUEST: Rule[Lookup] = Rule(_read_to_end)
