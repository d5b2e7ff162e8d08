import subprocess
import sys
import webbrowser
from types import SimpleNamespace

import pytest

from kreo.desktop import browser

LINK = "http://127.0.0.1:1/sign-in"


@pytest.mark.parametrize(
    ("exit_code", "as_app", "tabs"), [(0, True, []), (1, True, [LINK]), (0, False, [LINK])]
)
def test_a_tab_is_opened_only_where_no_window_is(tmp_path, monkeypatch, exit_code, as_app, tabs):
    name = "Microsoft/Edge/Application/msedge.exe" if sys.platform == "win32" else "chromium"
    program = tmp_path / name
    program.parent.mkdir(parents=True, exist_ok=True)
    program.touch(0o755)
    for variable in ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA", "DISPLAY"):
        monkeypatch.setenv(variable, str(tmp_path / "nothing"))
    monkeypatch.setenv("PROGRAMFILES(X86)" if sys.platform == "win32" else "PATH", str(tmp_path))
    monkeypatch.delenv("BROWSER", raising=False)
    launched, opened = [], []

    def launch(command, **_):
        launched.append(command)
        return SimpleNamespace(wait=lambda _: exit_code)

    monkeypatch.setattr(subprocess, "Popen", launch)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    browser.open_browser(LINK, as_app=as_app).join()
    assert launched == ([[str(program), f"--app={LINK}"]] if as_app else [])
    assert opened == tabs
