"""The skill that searches the web or reads a link. What it brings back is only ever quoted."""

from itertools import zip_longest

from kreo.domain.outcomes import Ask, Facts, Failed, Passage, Request, Source
from kreo.language.wording import join_words
from kreo.network.errors import NetworkError
from kreo.skills.declaration import Context, Plan, Skill
from kreo.skills.errands import Errand, Findings, Outing
from kreo.skills.searching.follow_ups import find_unanswered, read_follow_up
from kreo.skills.searching.links import LINK_REQUEST
from kreo.skills.searching.lookup import SEARCH_INTENT, Lookup
from kreo.skills.searching.orders import ORDER
from kreo.skills.searching.recent import RECENT
from kreo.web.browsing import Browser, Haul, check_online, open_browser
from kreo.web.pages import parse_link
from kreo.web.results import name_service, prepare_query


class Visit(Plan):
    query: str
    links: tuple[str, ...] = ()


def _plan(lookup: Lookup, context: Context) -> Visit | Ask | Failed:
    if not lookup.query and not lookup.links:
        lookup = find_unanswered(context.dialogue)
    query = prepare_query(lookup.query)
    try:
        check_online(context.configuration, searching=not lookup.links)
        links = tuple(str(parse_link(link)) for link in lookup.links)
    except NetworkError as error:
        return Failed(text=f"I can't look that up. {error}")
    if links:
        return Visit(summary=f"read {join_words(links)}", query=query, links=links)
    if not query:
        asking = Request(intent=SEARCH_INTENT)
        return Ask(text="What shall I search for?", request=asking, detail="query")
    return Visit(summary=f"search {name_service(context.settings)} for “{query}”", query=query)


async def _fetch(visit: Visit, outing: Outing) -> Findings:
    async with open_browser(outing.configuration, outing.note_departure) as browser:
        if visit.links:
            return await _read_links(visit, browser)
        return await _search(visit, browser, name_service(outing.settings))


async def _search(visit: Visit, browser: Browser, service: str) -> Findings:
    try:
        haul = await browser.search(visit.query)
    except NetworkError as error:
        return Failed(text=f"I couldn't search for “{visit.query}”. {error}")
    sent = f"I searched {service} for “{visit.query}”"
    if haul.readings:
        return _to_facts(haul, visit.query, [f"{sent}."])
    if haul.notes:
        return Failed(text=" ".join([f"{sent}, but couldn't read any result.", *haul.notes]))
    return Failed(text=f"{sent}, and nothing was found. Other words may work.")


async def _read_links(visit: Visit, browser: Browser) -> Findings:
    haul = await browser.open_links(visit.links, visit.query)
    if not haul.readings:
        return Failed(text=" ".join(["I couldn't read that.", *haul.notes]))
    is_partial = any(reading.is_partial for reading in haul.readings)
    return _to_facts(haul, visit.query, ["It is long, so I used only parts of it."] * is_partial)


def _to_facts(haul: Haul, question: str, notes: list[str]) -> Facts:
    """The pages take turns, so that a tight budget still has the best of each."""
    by_page = [
        [Passage(source=at, place=place, text=text) for place, text in reading.passages]
        for at, reading in enumerate(haul.readings)
    ]
    return Facts(
        text="",
        sources=tuple(Source(title=reading.title, url=reading.url) for reading in haul.readings),
        notes=tuple(dict.fromkeys([*notes, *haul.notes])),
        question=question,
        passages=tuple(one for turn in zip_longest(*by_page) for one in turn if one),
    )


SEARCH = Skill(
    intent=SEARCH_INTENT,
    summary="Search the web, or read a link, and answer with sources.",
    arguments=Lookup,
    examples=(
        "look up how to bleed a radiator",
        "search the web for quiet dishwashers",
        "google the opening hours of the Tate",
        "find reviews of the Kobo Clara online",
        "check online whether the ferries are running",
        "do a web search on heat pump grants",
        "what's the latest on the rail strike",
        "any news about the Mars mission",
        "who won the cricket yesterday",
        "what's the current price of silver",
        "summarise https://example.org/article",
    ),
    phrases=(LINK_REQUEST, ORDER, RECENT),
    follow_up=read_follow_up,
    open_ended=True,
    handle=_plan,
    effect=Errand("search the web and read links", Visit, _fetch),
)
