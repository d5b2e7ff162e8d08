import pytest

from kreo.skills.tasks.quick_add import read_quick_add


@pytest.mark.parametrize(
    ("text", "kind", "title", "timed"),
    [
        ("dentist friday 3pm", "reminder", "dentist", True),
        ("bins every Tuesday at 7pm", "reminder", "bins", True),
        ("buy stamps", "todo", "buy stamps", False),
        ("cancel the gym", "todo", "cancel the gym", False),
        ("tax return by Friday", "todo", "tax return", True),
        ("remind me to ring Jo at 5", "reminder", "ring Jo", True),
        ("remind me to ring Jo", "todo", "ring Jo", False),
        ("wake me at 7", "alarm", "", True),
        ("meeting with Al tomorrow at 2", "event", "meeting with Al", True),
        ("", "todo", "", False),
    ],
)
def test_whatever_is_typed_is_a_task(text, kind, title, timed):
    task = read_quick_add(text).arguments
    assert (task["kind"], task["title"], task["reading"] is not None) == (kind, title, timed)
    assert not task["stated"]
