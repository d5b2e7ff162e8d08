"""Plain orders to search: "look up ...", "google ...", "search the web for ..."."""

from kreo.language.rules import Rule, Slots, either, free_text, phrase
from kreo.language.tokens import Span
from kreo.skills.searching.lookup import Lookup

_web = phrase("[the] (web|internet|net)|google|duckduckgo|duck duck go|ddg|bing|searxng|searx")
_online = phrase("online|(on|in|from|using|with|via|through) {web}", web=_web)
#: With no mention of the web, these show that the thing to find is here, or the user's own.
_NOT_ON_THE_WEB = phrase(
    "my|our|mine|your|(this|that|the) (chat|conversation|text|file|folder|code|list|document)",
    "(i|we|you) (said|told|wrote|saved|asked|mentioned)|reminders|to dos|todos",
    "(the|a|an) (reminder|alarm|timer|task)|later|sometime",
    "contacts|schedules|(i|we) (have|had|earn|owe|spent|used)|this (word|song)",
)
#: After "google", "search" or "look up", these show that it wasn't an order.
_NOT_A_SUBJECT = phrase(
    "is|are|was|were|has|have|had|does|did|will|would|can|keeps|says|said|just|and|or|vs|versus",
    "to|at|in|of|from|into|for|about|up|down|out|maps|docs|drive|sheets|calendar|photos|chrome",
    "engine[s]|algorithm[s]|bar|box|function|history|results|party|warrant|table[s]|isn't|won't",
    "please|be|find|play|turn|set|stop",
)
_POINTING = phrase("it|that|this|them|those|the answer|something|stuff|anything")

_subject = free_text.where(
    lambda span: (
        not (_NOT_ON_THE_WEB.search(span.sentence) or _NOT_A_SUBJECT.matches(span.sentence))
    )
)
_SLOTS: dict[str, Rule[object]] = {"web": _web, "online": _online}


def _has_a_subject(said: Slots) -> bool:
    """Not so in "search on Google", nor in "check the printer is online"."""
    if (query := said.get("query")) is None:
        return True
    return _online.whole(query.sentence) is None and query.words[-1] not in ("is", "are", "still")


def _build(query: Span | None = None, **_: object) -> Lookup:
    """For "look it up", the query is left for the skill to find."""
    is_missing = query is None or _POINTING.whole(query.sentence) is not None
    return Lookup(query="" if is_missing else str(query))


ORDER: Rule[Lookup] = either(
    phrase(
        "(search|look|check) ({web}|{online})|[do a] (web|internet|google) search|search|google",
        "(search|check|ask|browse|scour) ({web}|{online}) (for|about|on|(to|and) (see|find [out])"
        "|and tell me) {query}",
        "(search|ask) ({web}|{online}) {query}|check {online} {query}",
        "[have a|take a] look {online} (for|(to|and) (see|find [out])) {query}",
        "[do|run|try] [a|an] [quick] (web|internet|online|google) search [for|on|about] {query}",
        "(look up|lookup|find [out|me]|research) {online} [about] {query}",
        "(search [for]|look (up|for)|lookup|find [out] [about]|find me|check|research)"
        " {query} {online}",
        "look {query} up {online}|what does {web} say about {query}",
        "use {web} to (find [out]|look up|check|search for) {query}",
        **_SLOTS,
    ).where(_has_a_subject),
    phrase("(search|find|look up) {query} on wikipedia").map_span(
        lambda said, span: {"query": Span(span.source, said["query"].start, span.end)}
    ),
    phrase(
        "(look up|lookup|google [for]|duckduckgo|search [for|up|about]) [me] {query}",
        "look {query} up|(do|run) a [quick] search (for|on|about) {query}",
        "find [me] [some|more] (information|info|articles|reviews|sources) (on|about) {query}",
        "find out (about|more about) {query}",
        query=_subject,
    ),
).build(_build)
