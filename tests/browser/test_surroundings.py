"""A home and a browser that are not the developer's."""

import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from support.pages import region, replies, say
from support.process import KreoProcess

# Each settles once the browser has had its answer. None of them may have an effect.
TRY_TO_DRIVE = """async (kreo) => {
    const body = JSON.stringify({ kind: "todo", title: "Planted" });
    const post = (options) =>
        fetch(`${kreo}/api/tasks`, { method: "POST", credentials: "include", body, ...options });
    await Promise.allSettled([
        post({ mode: "no-cors" }),
        post({ mode: "no-cors", body: new Blob([body]) }),
        post({ headers: { "Content-Type": "application/json" } }),
    ]);
    return new Promise((settle) => {
        const socket = new WebSocket(`${kreo.replace("http", "ws")}/ws`);
        socket.onopen = () => settle("open");
        socket.onclose = () => settle("refused");
    });
}"""


class OtherPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<form method=post enctype=text/plain><button>Go</button></form>")


@pytest.fixture
def other_address():
    """On another port of this computer, so the browser sends Kreo's cookie along."""
    with ThreadingHTTPServer(("127.0.0.1", 0), OtherPage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def kreo(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("surroundings") / "Zoë Test 猫"
    now = datetime(2027, 3, 9, 10, tzinfo=UTC)
    with KreoProcess(home, now=now, model={"path": home / "moved away.gguf"}) as process:
        yield process


def test_another_page_in_a_signed_in_browser_cannot_drive_kreo(browser, kreo, other_address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(kreo.sign_in_link())
        page.goto(other_address)
        assert page.evaluate(TRY_TO_DRIVE, kreo.address) == "refused"
        page.evaluate("(to) => document.forms[0].action = to", f"{kreo.address}/api/shutdown")
        page.get_by_role("button").click()
        expect(page.get_by_text("no requests from other web pages")).to_be_visible()
        assert kreo.call("GET", "/api/tasks?q=Planted") == []

        # From Kreo's own page the same script gets in, so the refusals above are the guard's.
        page.goto(kreo.address)
        assert page.evaluate(TRY_TO_DRIVE, kreo.address) == "open"
        assert len(kreo.call("GET", "/api/tasks?q=Planted")) == 1


def test_a_missing_model_file_is_named_and_reminders_still_fire(page, kreo):
    say(page, "Why do owls hunt at night?")
    expect(replies(page)).to_contain_text("moved away.gguf")
    say(page, "remind me at 11am to feed 猫")
    expect(replies(page).last).to_contain_text("Today, 11:00")
    kreo.set_clock(datetime(2027, 3, 9, 11, 0, 1, tzinfo=UTC))
    expect(region(page, "Notices")).to_contain_text("feed 猫")
    doctor = kreo.command("doctor")
    assert doctor.returncode == 1
    assert "moved away.gguf" in doctor.stdout
