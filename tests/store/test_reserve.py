"""A full disk: a limit on the size of files for the real SQLite, and a made-up count of space."""

import sys
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from support.kreo import open_kreo

from kreo.config.home import Home
from kreo.domain.errors import StoreError
from kreo.store.reserve import fill_reserve, free_some_if_full
from kreo.tasks.queries import list_inbox


def test_space_is_set_aside_and_given_up_only_when_there_is_none(monkeypatch):
    home, disk = Home.find(), SimpleNamespace(free=2**30)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    home.data.mkdir(parents=True, exist_ok=True)
    sizes_kib = []
    for free in (2**30, 0, 0, 2**30):
        disk.free = free
        fill_reserve(home)
        free_some_if_full(home)
        sizes_kib.append((home.data / "reserve").stat().st_size // 1024)
    assert sizes_kib == [4096, 3840, 3584, 4096]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
async def test_when_no_file_can_grow_a_request_is_not_saved_and_a_reminder_still_fires(tmp_path):
    import resource

    async with open_kreo(tmp_path) as kreo:
        for minutes in range(5, 15):
            await kreo.say(f"remind me in {minutes} minutes to take the pills")
        configuration = kreo.services.configuration
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        log_bytes = (configuration.home.data / "kreo.db-wal").stat().st_size
        resource.setrlimit(resource.RLIMIT_FSIZE, (log_bytes, limits[1]))
        try:
            with pytest.raises(StoreError, match="not saved: the disk is full"):
                await kreo.say("remind me in an hour to stretch")
            with time_machine.travel(timedelta(days=1)):
                await kreo.services.scheduler.tick()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        inbox = await kreo.run(list_inbox, configuration.settings)
        assert [entry.title for entry in inbox] == ["take the pills"] * 10
