from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from support.open_meteo import RAIN, serve_open_meteo
from support.pages import press, replies, say
from support.process import KreoProcess

NOW = datetime(2027, 3, 9, 10, tzinfo=UTC)


@pytest.fixture
def kreo(browser, tmp_path):
    with (
        serve_open_meteo(NOW) as meteo,
        KreoProcess(tmp_path / "home", now=NOW, weather=meteo.settings) as process,
    ):
        meteo.bring("03-13 14", 3, RAIN)
        yield process


def test_a_forecast_has_its_chart_and_its_credit_on_a_narrow_page(page):
    page.set_viewport_size({"width": 360, "height": 740})
    say(page, "weather in Springfield this weekend")
    press(replies(page), "Springfield, Illinois")
    card = page.get_by_role("figure", name="Forecast for Springfield, Illinois")
    saturday, sunday = (card.get_by_role("listitem").nth(index) for index in (0, 1))
    expect(saturday).to_have_text("Sat 1314°6°80%")
    expect(saturday.get_by_role("img", name="Rain")).to_be_visible()
    expect(sunday.get_by_role("img", name="Partly cloudy")).to_be_visible()
    expect(card.get_by_role("link")).to_have_attribute("href", "https://open-meteo.com/")

    say(page, "and the next 14 days?")
    expect(card.last.get_by_role("listitem")).to_have_count(14)
    assert page.locator(".chat-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
