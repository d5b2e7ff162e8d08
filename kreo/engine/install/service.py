"""Set-up inside the agent. A download belongs to it, and carries on when the page is closed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Self

from kreo.config.configuration import Configuration
from kreo.domain.errors import ConflictError, KreoError
from kreo.domain.updates import Changed, Publish
from kreo.engine.install import choice, embedder
from kreo.engine.install.catalogue import STARTER, Entry
from kreo.engine.install.gguf_file import check_gguf
from kreo.engine.install.locate import find_model
from kreo.engine.install.models import install_model, plan_model, starter_may_help
from kreo.engine.install.overview import build_overview
from kreo.engine.install.record import is_present, read_record
from kreo.engine.install.server import needs_server
from kreo.engine.install.sources import HubFile, HubQuantisation, LocalFile, Source, read_source
from kreo.engine.install.views import Download, ModelsOverview
from kreo.engine.service import Engine
from kreo.network.clients import open_client
from kreo.network.progress import Progress, Report

_ANNOUNCE_SECONDS = 0.3

_log = logging.getLogger(__name__)


class ModelSetup:
    def __init__(self, configuration: Configuration, engine: Engine, publish: Publish) -> None:
        self._configuration = configuration
        self._engine = engine
        self._publish = publish
        self._download: Download | None = None
        self._job: asyncio.Task[None] | None = None
        self._announced_at = 0.0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.cancel()

    async def overview(self) -> ModelsOverview:
        return await asyncio.to_thread(
            build_overview, self._configuration, self._engine.status, self._download
        )

    async def use(self, text: str) -> None:
        """Switch at once to a model that is here. For any other, start its download."""
        source = await asyncio.to_thread(read_source, text)
        choice.check_choice_is_free(self._configuration, source)
        if isinstance(source, LocalFile):
            await asyncio.to_thread(check_gguf, source.path)
        if not isinstance(source, HubQuantisation) and self._is_ready_to_run(source):
            if self._download and self._download.state == "failed":
                self._download = None
            await self._switch_to(source)
        else:
            download = Download(
                part="model", model=text, name=source.name, state="running", step=""
            )
            self._start(download, lambda: self._fetch_model(source), source)

    def download_embedder(self) -> None:
        download = Download(
            part="embedder", model=None, name=embedder.NAME, state="running", step=""
        )
        self._start(download, self._fetch_embedder, None)

    def download(self, download: Download, work: Callable[[Report], Awaitable[None]]) -> None:
        """Other models share the one download at a time, and its progress."""
        self._start(download, lambda: work(self._report), None)

    async def cancel(self) -> None:
        if job := self._job:
            job.cancel()
            await asyncio.wait([job])
        if job is self._job and self._download:
            self._show(None)

    async def remove(self, model_id: str) -> None:
        file = choice.find_downloaded(self._configuration, model_id)
        in_use = find_model(self._configuration) == self._configuration.home.models / file.path
        if in_use and not self._configuration.settings.model.url:
            # Windows won't delete a file that is open.
            await self._engine.unload()
        await asyncio.to_thread(choice.remove, self._configuration, model_id)
        if in_use:
            await self._engine.reload()
        self._announce()

    def _is_ready_to_run(self, model: Entry | HubFile | LocalFile) -> bool:
        if needs_server(self._configuration):
            return False
        if isinstance(model, LocalFile):
            return True
        folder = self._configuration.home.models
        file = read_record(folder).models.get(model.id)
        return file is not None and is_present(folder, file)

    async def _switch_to(self, model: Entry | HubFile | LocalFile) -> None:
        choice.choose(self._configuration, model)
        await self._engine.reload()
        await self._engine.load()
        self._announce()

    async def _fetch_model(self, source: Source) -> None:
        async with open_client(self._configuration) as client:
            plan = await plan_model(client, self._configuration, source, self._report)
            await install_model(client, self._configuration, plan, self._report)
        await self._switch_to(plan.model)

    async def _fetch_embedder(self) -> None:
        home = self._configuration.home
        if not await embedder.is_embedder_intact(home, self._report):
            async with open_client(self._configuration) as client:
                files = await embedder.plan_embedder(client, home)
                await embedder.install_embedder(client, home, files, self._report)

    def _start(
        self, download: Download, work: Callable[[], Awaitable[None]], source: Source | None
    ) -> None:
        if (current := self._download) and current.state == "running":
            if current.model == download.model:
                return
            raise ConflictError(f"{current.name} is being downloaded. Wait for it, or cancel it.")
        self._show(download.model_copy(update={"step": f"Looking for {download.name}"}))
        self._job = asyncio.create_task(self._run(work, source))

    async def _run(self, work: Callable[[], Awaitable[None]], source: Source | None) -> None:
        try:
            await work()
        except KreoError as error:
            fallback = STARTER.id if source and starter_may_help(source, error) else None
            self._update(state="failed", error=str(error), fallback=fallback)
        except Exception as error:
            # The page is waiting on this task, so even a fault in Kreo has to end in a state.
            _log.exception("A download failed")
            self._update(state="failed", error=f"The download failed: {error}")
        else:
            self._download = None
        self._announce()

    def _report(self, progress: Progress) -> None:
        is_new_step = self._download is not None and self._download.step != progress.step
        self._update(
            step=progress.step, done_bytes=progress.done_bytes, total_bytes=progress.total_bytes
        )
        if is_new_step or time.monotonic() - self._announced_at >= _ANNOUNCE_SECONDS:
            self._announce()

    def _update(self, **changes: object) -> None:
        if self._download:
            self._download = self._download.model_copy(update=changes)

    def _show(self, download: Download | None) -> None:
        self._download = download
        self._announce()

    def _announce(self) -> None:
        self._announced_at = time.monotonic()
        self._publish(Changed(topic="models"))
