import pytest
from playwright.sync_api import expect
from support.fake_llama_server import FakeLlama
from support.pages import replies, say
from support.process import KreoProcess
from support.web import web

__all__ = ["web"]


@pytest.fixture
def kreo(browser, tmp_path, web):
    """Offline, so that it reads the stub's snippets and no page."""
    llama = FakeLlama(tmp_path / "llama")
    llama.script("They eat **fish** [2] [5]. ![otter](https://one.test/otter.png)")
    with llama.serving() as url:
        settings = {"offline": True, "model": {"url": url}, "search": {"searxng_url": web.address}}
        with KreoProcess(tmp_path / "home", **settings) as process:
            yield process


def test_citations_and_cards_link_to_their_pages_and_load_nothing(page, web):
    web.publish("https://one.test/", "<img src=x> Otters", snippet="Otters swim.")
    web.publish("https://two.test/diet", "Diet", snippet="Otters eat fish.")
    say(page, "look up what otters eat")
    reply = replies(page)
    cards = reply.get_by_role("list", name="Sources").get_by_role("link")
    expect(cards).to_contain_text(["<img src=x> Otters", "Diet"])
    expect(reply.locator(".markdown")).to_have_text("They eat fish [2].")
    citation = reply.get_by_role("link", name="[2]", exact=True)
    expect(citation).to_have_attribute("href", "https://two.test/diet")
    expect(reply).to_contain_text("I searched your SearXNG for “what otters eat”.")
    expect(reply.locator("img")).to_have_count(0)
