"""Setting voice up from a hub on loopback, and a browser's own recogniser."""

import re

import pytest
from playwright.sync_api import expect
from support.hub import serve_hub
from support.pages import button, go_to, press, region
from support.process import KreoProcess

# The real one needs its vendor's servers.
STAND_IN_RECOGNISER = """() => {
    window.SpeechRecognition = class {
        start() { window.listening = this; }
        abort() { this.onend(); }
    };
}"""
HEAR = "text => { listening.onresult({ results: [[{ transcript: text }]] }); listening.onend(); }"


@pytest.fixture
def hub():
    with serve_hub() as served:
        yield served


@pytest.fixture
def kreo(browser, hub, tmp_path):
    with KreoProcess(tmp_path / "home", environment={"HF_ENDPOINT": hub.address}) as process:
        yield process


def test_voices_are_downloaded_after_a_failure_and_chosen(page, kreo, hub, allowed_errors):
    # Listing them fails where PortAudio is missing, which the page explains.
    allowed_errors.append("/api/speech/devices")
    go_to(page, "Voice")
    press(page, re.compile("Set up voice"))
    download = region(page, "Download")
    expect(download).to_contain_text("HTTP 404")

    hub.add_voice()
    hub.hold_after = 1000
    press(download, "Try again")
    expect(download).to_contain_text("Downloading en_US-ljspeech-medium.onnx")
    hub.release.set()
    voices = region(page, "Voices").get_by_role("listitem")
    expect(voices.filter(has_text="In use")).to_contain_text("Linda")

    press(page, "Download John, 64 MB")
    press(page, "Use John")
    expect(voices.filter(has_text="In use")).to_contain_text("John")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_label("Speed").select_option("1.25")
    saved = {setting["key"]: setting["value"] for setting in kreo.call("GET", "/api/settings")}
    assert (saved["voice.name"], saved["voice.speed"]) == ("en_US-john-medium", 1.25)


def test_the_browsers_recogniser_is_used_only_once_its_user_agrees(page, allowed_errors):
    allowed_errors.append("/api/speech/(listen|devices)")
    page.evaluate(STAND_IN_RECOGNISER)
    press(page, "Dictate")
    expect(page.get_by_text("kreo setup voice")).to_be_visible()
    assert page.evaluate("window.listening") is None

    go_to(page, "Voice")
    press(page, "Use it…")
    expect(page.get_by_role("dialog")).to_contain_text("sent to the browser’s vendor")
    press(page, "Allow")
    go_to(page, "Chat")
    box = page.get_by_label("Message", exact=True)
    box.fill("add")
    press(page, "Dictate with this browser’s recogniser")
    expect(region(page, "Microphone")).to_contain_text("Microphone open")
    page.evaluate(HEAR, "oat milk")
    expect(box).to_have_value("add oat milk")
    expect(region(page, "Microphone")).to_be_hidden()

    go_to(page, "Voice")
    press(page, "Stop using it")
    go_to(page, "Chat")
    expect(button(page, "Dictate")).to_be_visible()
