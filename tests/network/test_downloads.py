import asyncio
import errno
import random

import pytest
from support.kreo import configure

from kreo.network import disk, downloads
from kreo.network.clients import open_client
from kreo.network.downloads import download, missing_bytes
from kreo.network.errors import DiskError, NetworkError
from kreo.network.hub import describe_file

CONTENT = random.Random(1).randbytes(300_000)


class Downloader:
    def __init__(self, client, folder):
        self.client = client
        self.target = folder / "Zoë Test 猫" / "m[1].gguf"
        self.progress = []

    async def describe(self, name="m.gguf"):
        return await describe_file(self.client, "owner/repo", name)

    async def fetch(self, name="m.gguf"):
        await download(self.client, await self.describe(name), self.target, self.progress.append)
        return self.target.read_bytes()

    async def interrupt(self, hub):
        hub.hold_after = 100_000
        task = asyncio.create_task(self.fetch())
        while not any(progress.done_bytes == 100_000 for progress in self.progress):
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
        hub.hold_after = None

    def partials(self):
        return list(self.target.parent.glob("*.part"))


@pytest.fixture
async def downloader(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "_RETRY_SECONDS", 0)
    hub.add("owner/repo", "m.gguf", CONTENT)
    async with open_client(configure(tmp_path)) as client:
        yield Downloader(client, tmp_path)


async def test_a_file_arrives_with_progress_and_is_not_fetched_twice(hub, downloader):
    assert await downloader.fetch() == CONTENT
    counts = [p.done_bytes for p in downloader.progress if p.step == "Downloading m.gguf"]
    assert (counts[0], counts[-1], counts) == (0, len(CONTENT), sorted(counts))
    assert await downloader.fetch() == CONTENT
    assert hub.ranges() == [None]
    assert downloader.partials() == []


@pytest.mark.parametrize("honours_ranges", [True, False])
async def test_a_cancelled_download_resumes(hub, downloader, honours_ranges):
    await downloader.interrupt(hub)
    assert not downloader.target.exists()
    assert missing_bytes(await downloader.describe(), downloader.target) == 200_000
    hub.honours_ranges = honours_ranges
    assert await downloader.fetch() == CONTENT
    assert hub.ranges() == [None, "bytes=100000-"]


async def test_a_file_that_changed_starts_again(hub, downloader):
    await downloader.interrupt(hub)
    hub.add("owner/repo", "m.gguf", CONTENT[::-1])
    assert await downloader.fetch() == CONTENT[::-1]
    assert hub.ranges() == [None, None]
    assert downloader.partials() == []


@pytest.mark.parametrize("size", [100_000, 300_000, 400_000])
async def test_rubbish_in_the_kept_part_is_fetched_again(hub, downloader, size):
    await downloader.interrupt(hub)
    downloader.partials()[0].write_bytes(bytes(size))
    assert await downloader.fetch() == CONTENT


async def test_dropped_connections_are_resumed_while_they_bring_more(hub, downloader):
    hub.drop_after = [50_000] * 5
    assert await downloader.fetch() == CONTENT
    assert hub.ranges()[-1] == "bytes=250000-"


async def test_a_dead_connection_fails_and_keeps_what_arrived(hub, downloader):
    hub.drop_after = [50_000, 0, 0, 0]
    with pytest.raises(NetworkError, match="can't be reached"):
        await downloader.fetch()
    assert [path.stat().st_size for path in downloader.partials()] == [50_000]


@pytest.mark.parametrize("name", ["m.gguf", "small.json"])
async def test_a_wrong_checksum_leaves_nothing(hub, downloader, name):
    hub.add("owner/repo", "small.json", b"{}")
    hub.garbles = True
    with pytest.raises(NetworkError, match="wrong checksum"):
        await downloader.fetch(name)
    assert not downloader.target.exists()
    assert downloader.partials() == []


@pytest.mark.parametrize(("status", "words"), [(403, "refused"), (404, "has no"), (503, "later")])
async def test_a_refusal_names_the_file_and_the_status(hub, downloader, status, words):
    hub.statuses["m.gguf"] = status
    with pytest.raises(NetworkError, match=rf"owner/repo/m\.gguf \(HTTP {status}\)") as raised:
        await downloader.fetch()
    assert words in str(raised.value)


async def test_nothing_is_fetched_without_room(hub, downloader, monkeypatch):
    monkeypatch.setattr(disk, "free_bytes", lambda _: disk.RESERVE_BYTES + 299_999)
    with pytest.raises(DiskError, match="KREO_MODELS_DIR"):
        await downloader.fetch()
    assert hub.ranges() == []


async def test_a_disk_that_fills_up_is_named(downloader, monkeypatch):
    def fill(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(downloads.os, "fsync", fill)
    with pytest.raises(DiskError, match="is full"):
        await downloader.fetch()
    assert not downloader.target.exists()


async def test_two_downloads_of_one_file_fetch_it_once(hub, downloader):
    hub.hold_after = 100_000
    both = asyncio.gather(downloader.fetch(), downloader.fetch())
    while not any(progress.step.startswith("Waiting") for progress in downloader.progress):
        await asyncio.sleep(0.01)
    hub.release.set()
    assert await both == [CONTENT, CONTENT]
    assert hub.ranges() == [None]
