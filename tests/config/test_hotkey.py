import pytest

from kreo.config.hotkey import Hotkey, check_hotkey, read_hotkey


@pytest.mark.parametrize(
    ("text", "modifiers", "key"),
    [
        ("Ctrl + Alt + K", {"ctrl", "alt"}, "k"),
        ("super+space", {"win"}, "space"),
        ("F24", set(), "f24"),
    ],
)
def test_keys_are_read(text, modifiers, key):
    assert read_hotkey(text) == Hotkey(frozenset(modifiers), key)


@pytest.mark.parametrize("text", ["k", "shift+k", "ctrl", "ctrl+", "ctrl+f25", "hyper+k", "alt+é"])
def test_keys_that_cannot_work_are_refused(text):
    with pytest.raises(ValueError, match="ctrl, alt"):
        check_hotkey(text)


def test_blank_means_none():
    assert check_hotkey(" ") == ""
