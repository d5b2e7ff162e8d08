from datetime import UTC, datetime, timedelta

import pytest

from kreo.config.settings import Settings
from kreo.domain.tasks import InboxEntry
from kreo.notices.composing import compose_toast, group_entries

NOW = datetime(2027, 7, 9, 21, 30, tzinfo=UTC)
"""22:30 in London."""
NIGHT = {"quiet_hours": {"start": "22:00", "end": "07:00"}}


def entry(number=1, kind="reminder", minutes_late=0, text=None):
    return InboxEntry(
        task_id=number,
        kind=kind,
        title="",
        due_at=NOW - timedelta(minutes=minutes_late),
        fired_at=NOW,
        count=1,
        text=text or f"Thing {number}",
    )


def toast(*entries, **settings):
    return compose_toast(entries, "token", Settings(timezone="Europe/London", **settings), NOW)


@pytest.mark.parametrize(
    ("kind", "settings", "sound"),
    [
        ("reminder", {}, "chime"),
        ("reminder", NIGHT, "none"),
        ("event", NIGHT, "none"),
        ("reminder", {"quiet_hours": {"start": "21:00", "end": "22:00"}}, "chime"),
        ("reminder", {"muted": True}, "none"),
        ("alarm", NIGHT, "alarm"),
        ("timer", NIGHT | {"muted": True}, "alarm"),
    ],
)
def test_only_alarms_and_timers_sound_in_quiet_hours_or_when_muted(kind, settings, sound):
    assert toast(entry(kind=kind), **settings).sound == sound


def test_an_alarm_rings_when_snoozed_or_among_others_but_not_a_day_late():
    assert toast(entry(kind="alarm", minutes_late=40)).sound == "alarm"
    assert toast(entry(), entry(2, "alarm"), **NIGHT).sound == "alarm"
    assert toast(entry(kind="alarm", minutes_late=24 * 60)).sound == "chime"


@pytest.mark.parametrize(
    ("minutes_late", "groups"),
    [
        ([], []),
        ([0, 0, 0], [[0], [1], [2]]),
        ([0, 0, 0, 0], [[0, 1, 2, 3]]),
        ([60, 600], [[0, 1]]),
        ([60, 0, 600], [[0, 2], [1]]),
        ([60, 0, 0, 0, 0], [[1, 2, 3, 4, 0]]),
    ],
)
def test_many_make_one_toast(minutes_late, groups):
    entries = [entry(number, minutes_late=late) for number, late in enumerate(minutes_late)]
    assert [[one.task_id for one in group] for group in group_entries(entries, NOW)] == groups


def test_a_summary_counts_all_and_can_only_open_kreo():
    summary = toast(*(entry(number, minutes_late=90) for number in range(1, 6)))
    assert summary.title == "You missed 5 things"
    assert summary.body.splitlines() == ["Thing 1", "Thing 2", "Thing 3", "and 2 more"]
    assert [button.link for button in summary.buttons] == ["kreo:open"]


def test_any_title_fits():
    assert toast(entry(text="a\x00b\x1b\r\n c & <d>")).body == "a b c & <d>"
    assert toast(entry(text="猫" * 5000)).body == "猫" * 199 + "…"
