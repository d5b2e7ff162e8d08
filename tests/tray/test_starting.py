import sys

import pytest

from kreo.tray.starting import Shell, live_on_desktop


@pytest.mark.parametrize(
    ("platform", "words"), [("darwin", "only on Windows and Linux"), ("linux", "no display")]
)
async def test_without_a_desktop_kreo_says_so_and_runs_on(monkeypatch, platform, words):
    told = []
    with monkeypatch.context() as patch:
        for name in ("DISPLAY", "WAYLAND_DISPLAY"):
            patch.delenv(name, raising=False)
        patch.setattr(sys, "platform", platform)
        await live_on_desktop(None, Shell(None, None, told.append))
    [text] = told
    assert words in text
    assert "Reminders still fire" in text


async def test_a_desktop_that_fails_takes_nothing_with_it(monkeypatch):
    told = []
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setitem(sys.modules, "kreo.tray.presence", None)
    await live_on_desktop(None, Shell(None, None, told.append))
    assert ["Reminders still fire" in text for text in told] == [True]
