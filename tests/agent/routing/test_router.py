"""Messages straight to the router, whether or not the grammar could have read them."""

import asyncio

import pytest
from support import real_parts

from kreo.agent.routing.cues import CUES, asks_for_action
from kreo.agent.routing.details import read_details
from kreo.agent.routing.lessons import gather_examples, read_example_files
from kreo.agent.routing.router import Router
from kreo.config.home import Home
from kreo.desktop.workers import WorkerError
from kreo.embedding.embedder import Embedder
from kreo.skills.catalogue import SKILLS
from kreo.skills.quotes import read_words

BY_INTENT = {skill.intent: skill for skill in SKILLS}
REQUESTS = {
    "I could really do with being reminded about the boiler on Friday at 4": "task.create",
    "an alarm for quarter past six tomorrow would be lovely": "task.create",
    "that boiler reminder can be binned now": "task.delete",
    "the boiler reminder really ought to be moved to Saturday at 10": "task.update",
    "fill me in on my alarms": "task.list",
    "the rice is going to need a timer of 12 minutes": "timer.create",
    "our shopping list is going to need lemons": "list.add",
    "Tokyo's timezone is what": "clock",
}
TALK = (
    "what's the history of the alarm clock",
    "add a reminder feature to my app",
    "I really need to sort my calendar out some day",
    "how many cups of coffee is too many",
    "what time does the post office open",
    "show me events in Swansea",
    "I need to wake up earlier",
    "who wrote Persuasion",
    "🙂",
)


class Unresponsive:
    is_available = True

    def __init__(self, error=None):
        self.error, self.calls = error, 0

    async def classify(self, text, examples):
        self.calls += 1
        if self.error:
            raise self.error
        await asyncio.Event().wait()


async def choose(router, text, patience_seconds=None):
    route = await router.route(read_words(text), patience_seconds)
    return route.candidates[0].intent if route.is_sure else None


@pytest.mark.parametrize("with_embedder", [False, True])
async def test_loose_requests_are_chosen_and_talk_is_not(tmp_path, with_embedder):
    models = real_parts.embedder_models_dir() if with_embedder else tmp_path
    embedder = Embedder(Home(tmp_path, models))
    router = Router(SKILLS, embedder)
    try:
        chosen = {text: await choose(router, text) for text in (*REQUESTS, *TALK)}
        assert (embedder.pid is not None) == with_embedder
    finally:
        await embedder.close()
    assert chosen == REQUESTS | dict.fromkeys(TALK)
    assert gather_examples(SKILLS).keys().isdisjoint(chosen)


@pytest.mark.parametrize("error", [None, WorkerError("It keeps failing.")])
async def test_the_words_decide_when_the_embedder_is_slow_or_broken(error):
    embedder = Unresponsive(error)
    assert await choose(Router(SKILLS, embedder), "fill me in on my alarms", 0.01) == "task.list"
    assert embedder.calls == 1


async def test_plain_chat_never_starts_the_embedder():
    embedder = Unresponsive(AssertionError("The embedder was called."))
    router = Router(SKILLS, embedder)
    for text in ("who wrote Persuasion", "tell me a story about a fox", "alarm " * 41, ""):
        assert (await router.route(read_words(text), None)).candidates == ()


@pytest.mark.parametrize(
    "text",
    [
        "I set an alarm for 6 and I need coffee",
        "my wife said I need a reminder for the bins",
        "if I need an alarm I'll say so",
        "please don't put the party on my calendar",
        "should I delete the dentist reminder",
        "the meeting has been cancelled",
        "why would anyone need a timer",
        "maybe an alarm would be good",
        "I should have set a reminder",
    ],
)
def test_talk_about_an_action_asks_for_none(text):
    assert not asks_for_action(read_words(text))


@pytest.mark.parametrize(
    ("intent", "text", "details"),
    [
        (
            "task.create",
            "the recital on 3 March has to be in my calendar, please",
            {"kind": "event", "title": "recital", "when": "on 3 March"},
        ),
        ("task.create", "a fresh alarm would be lovely", {"kind": "alarm"}),
        ("task.list", "did I ever make an alarm for Bo tomorrow", {"about": "alarms tomorrow"}),
        ("timer.create", "a timer of either 5 minutes or 2 hours", {}),
        ("list.add", "my camping list needs tent pegs", {"list": "camping", "items": "tent pegs"}),
        ("list.show", "have a look over my camping list", {"list": "camping"}),
        ("calculate", "could you do 3 and 4 squared", {"question": "do 3 and 4 squared"}),
    ],
)
def test_details_are_the_users_own_words(intent, text, details):
    assert read_details(BY_INTENT[intent], read_words(text)) == details


def test_cues_and_examples_name_only_skills_that_exist():
    assert {intent for _, intent in read_example_files()} - {"chat"} <= BY_INTENT.keys()
    assert CUES.keys() <= BY_INTENT.keys()
