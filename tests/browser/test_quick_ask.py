from playwright.sync_api import expect
from support.pages import replies, say


def test_quick_ask_answers_in_a_small_window_and_can_grow_into_the_chat(page, kreo):
    page.set_viewport_size({"width": 560, "height": 380})
    page.goto(kreo.call("POST", "/api/sign-in-links?quick=true")["url"])
    expect(page.get_by_role("heading", name="Quick ask")).to_be_visible()
    expect(page.get_by_label("Message")).to_be_focused()
    say(page, "remind me to call Zoë")
    expect(replies(page)).to_contain_text("?")
    say(page, "at 3pm")
    expect(replies(page).last).to_contain_text("15:00")
    assert page.url.endswith("/quick")
    page.get_by_role("link", name="Open in Kreo").click()
    expect(page.get_by_role("link", name="Today")).to_be_visible()
    expect(replies(page)).to_have_count(2)
