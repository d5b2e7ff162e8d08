"""`kreo run` as a real process: how it starts, refuses to start, and stops."""

import json
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx2
import pytest
from support.fake_llama_server import Answer, FakeLlama
from support.process import KreoProcess, environment_for, free_port, run_command, wait_for
from websockets.exceptions import ConnectionClosed

from kreo.config.home import Home
from kreo.desktop.instance import read_record

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and scripts")

# What pythonw gives a program.
WITHOUT_CONSOLE = """
import runpy, sys
sys.stdin = sys.stdout = sys.stderr = None
runpy.run_module("kreo", run_name="__main__")
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "Zoë Test 猫"


@contextmanager
def launch(home, *arguments, **variables):
    # With a screen, Kreo would put itself into the developer's own tray and menu.
    no_screen = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    environment = environment_for(home, KREO_PORT=str(free_port()), **no_screen, **variables)
    with subprocess.Popen(
        [sys.executable, *arguments],
        env=environment,
        cwd=home.parent,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def refusal_to_start(home, port=None, **variables):
    done = run_command(home, "run", "--no-tray", "--port", port or free_port(), **variables)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    return done.stderr


def test_it_runs_with_no_console_and_from_another_folder(home):
    with launch(home, "-c", WITHOUT_CONSOLE, "run", "--no-tray") as process:
        wait_for(lambda: read_record(Home(home, home)))
        status = run_command(home, "status", PYTHONIOENCODING="cp1252")
        assert "is running" in status.stdout
        assert " Test ?" in status.stdout
        assert run_command(home, "stop").stdout == "Kreo has stopped.\n"
        assert (process.wait(20), process.stdout.read()) == (0, b"")
    assert list(home.parent.iterdir()) == [home]


@posix_only
def test_it_opens_the_browser_signed_in_and_so_does_a_second_launch(home, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    opened.touch()
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n', encoding="utf-8")
    browser.chmod(0o755)
    with launch(home, "-m", "kreo", BROWSER=str(browser)) as first:
        wait_for(opened.read_bytes)
        second = run_command(home, BROWSER=str(browser))
        third = run_command(home, "run", "--no-tray", "--port", free_port(), BROWSER=str(browser))
        for later in (second, third):
            assert later.returncode == 0
            assert "already running" in later.stdout
        printed = (first.stdout.readline() + first.stdout.readline()).decode() + third.stdout
        links = re.findall(r"http://\S+", printed + opened.read_text(encoding="utf-8"))
        assert [httpx2.get(link, trust_env=False).status_code for link in links] == [303] * 4
        first.send_signal(signal.SIGINT)
        assert first.wait(20) == 0


def test_a_port_in_use_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal_to_start(home, port)
    assert f"Port {port} is in use" in (home / "data/logs/kreo.log").read_text(encoding="utf-8")


def test_a_mistake_in_the_settings_is_named_on_any_console(home):
    (home / "config").mkdir(parents=True)
    (home / "config" / "kreo.json").write_text('{\n"timezon": "UTC"}', encoding="utf-16")
    assert "line 2: timezon is not a setting" in refusal_to_start(home, PYTHONIOENCODING="cp1252")


@pytest.mark.parametrize("words", ["damaged", "newer Kreo"])
def test_a_database_that_cannot_be_used_is_left_alone(home, words):
    path = home / "data" / "kreo.db"
    path.parent.mkdir(parents=True)
    if words == "damaged":
        path.write_bytes(b"Not a database. " * 300)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    assert words in refusal_to_start(home)
    assert path.read_bytes() == before


def test_a_home_that_cannot_be_written_is_named(home):
    home.touch()
    assert "KREO_HOME" in refusal_to_start(home)


def test_it_stops_cleanly_with_a_socket_open_and_a_reply_under_way(home, tmp_path):
    llama = FakeLlama(tmp_path / "llama")
    llama.script(Answer("Once upon a time", hold_after=2))
    with (
        KreoProcess(home, model=llama.settings) as kreo,
        kreo.open_socket() as client,
        socket.create_connection(("127.0.0.1", kreo.port)) as silent,
        ThreadPoolExecutor() as pool,
    ):
        silent.sendall(b"GET /api/hea")
        waiting = pool.submit(
            httpx2.post,
            f"{kreo.address}/api/chat",
            json={"text": "Tell me a story about a lighthouse"},
            headers=kreo.http.headers,
            timeout=60,
            trust_env=False,
        )
        wait_for(lambda: json.loads(client.recv(30))["type"] == "delta")
        assert kreo.stop() == 0
        assert waiting.result().json()["status"] == "interrupted"
        with pytest.raises(ConnectionClosed):
            wait_for(lambda: not client.recv(30))
    assert "Traceback" not in kreo.output + (home / "data/logs/kreo.log").read_text("utf-8")
    assert not (home / "data" / "kreo.db-wal").exists()


def test_a_kill_in_the_middle_of_writes_loses_nothing_that_was_confirmed(home):
    confirmed = []

    def keep_writing(kreo, name):
        with suppress(httpx2.TransportError, RuntimeError):
            for number in range(100_000):
                title = f"{name} parcel {number}"
                if name.startswith("chat"):
                    assert title in kreo.say(f"remind me in 5 hours to post {title}")["reply"]
                else:
                    kreo.call("POST", "/api/tasks", {"kind": "todo", "title": f"post {title}"})
                confirmed.append(f"post {title}")

    with KreoProcess(home) as kreo:
        for life in "ab":
            enough = len(confirmed) + 40
            with ThreadPoolExecutor() as pool:
                writers = [pool.submit(keep_writing, kreo, way + life) for way in ("chat", "route")]
                wait_for(lambda: len(confirmed) > enough or any(w.done() for w in writers))  # noqa: B023
                kreo.kill()
            assert [writer.result() for writer in writers] == [None, None]
            assert "not running" in kreo.command("status").stderr
            kreo.start()
        titles = [task["title"].lower() for task in kreo.call("GET", "/api/tasks?status=open")]
    assert set(confirmed) <= set(titles)
    assert len(titles) == len(set(titles))
