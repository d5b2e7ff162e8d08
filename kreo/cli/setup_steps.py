"""What `kreo setup` says, asks and does for each part."""

import signal
import sys
from contextlib import suppress
from dataclasses import dataclass

import httpx2
import typer

from kreo.cli.client import NotRunningError, connect
from kreo.cli.output import complain, say
from kreo.cli.progress_display import ProgressDisplay
from kreo.config.addresses import hide_secrets
from kreo.config.configuration import Configuration
from kreo.config.home import Home
from kreo.domain.errors import KreoError
from kreo.domain.model import ModelStatus
from kreo.engine.install import choice, embedder
from kreo.engine.install.catalogue import DEFAULT, STARTER
from kreo.engine.install.models import ModelPlan, install_model, plan_model, starter_may_help
from kreo.engine.install.overview import offer_engine
from kreo.engine.install.server import CONDA_DOWNLOAD_BYTES, find_conda
from kreo.engine.install.sources import LocalFile, Source, read_source
from kreo.network.clients import open_client
from kreo.network.disk import free_bytes
from kreo.network.downloads import missing_bytes
from kreo.network.progress import describe_size
from kreo.speech.install.catalogue import FALLBACK_RECOGNISER, RECOGNISER
from kreo.speech.install.fetching import install_voice, plan_voice, wanted_voice


class CannotAskError(KreoError):
    pass


@dataclass(frozen=True)
class _Setup:
    configuration: Configuration
    client: httpx2.AsyncClient
    yes: bool
    model: str | None


async def run_setup(parts: list[str], *, yes: bool, model: str | None) -> bool:
    """One part's failure doesn't keep the others from being set up. True if none failed."""
    configuration = Configuration(Home.find())
    succeeded = True
    async with open_client(configuration) as client:
        setup = _Setup(configuration, client, yes, model)
        for part in dict.fromkeys(parts):
            try:
                await PARTS[part](setup)
            except CannotAskError:
                raise
            except KreoError as error:
                complain(str(error))
                succeeded = False
    return succeeded


async def _set_up_model(setup: _Setup) -> None:
    configuration = setup.configuration
    if setup.model is not None:
        source = read_source(setup.model)
    elif url := configuration.settings.model.url:
        say(f"Kreo uses the server at {hide_secrets(url)}, so it needs no model of its own.")
        return
    else:
        source = choice.chosen_model(configuration) or DEFAULT
    choice.check_choice_is_free(configuration, source)
    try:
        await _set_up_source(setup, source)
    except CannotAskError:
        raise
    except KreoError as error:
        if not starter_may_help(source, error):
            raise
        if setup.model is not None or source != DEFAULT:
            advice = f"For a small model instead, run `kreo model use {STARTER.id}`."
            raise KreoError(f"{error} {advice}") from None
        say(f"{DEFAULT.name} can't be had: {error}")
        say(f"There is {STARTER.name} instead. {STARTER.description}")
        await _set_up_source(setup, STARTER)
        say(f"To try for {DEFAULT.name} again, run `kreo model use {DEFAULT.id}`.")


async def _set_up_source(setup: _Setup, source: Source) -> None:
    configuration = setup.configuration
    with ProgressDisplay() as display:
        plan = await plan_model(setup.client, configuration, source, display)
    model, has_work = plan.model, plan.needs_server or bool(plan.files)
    is_chosen = model == choice.chosen_model(configuration)
    if is_chosen and not has_work:
        say(f"{model.name} is already set up.")
        return
    if has_work and not _agree(setup, _list_downloads(plan)):
        return
    if is_chosen and plan.files:
        # It is being repaired, and Windows won't replace a file that is open.
        _tell_agent("/api/models/unload")
    with ProgressDisplay() as display:
        await install_model(setup.client, configuration, plan, display)
    choice.choose(configuration, model)
    reference = str(model.path) if isinstance(model, LocalFile) else model.id
    status = _tell_agent("/api/models/use", {"model": reference})
    if status is None:
        sequel = "Start with `kreo run`."
    else:
        sequel = (status.reason or "") if status.state == "sleeping" else "Kreo is loading it."
    say(f"{model.name} is set up. {sequel}")


def _list_downloads(plan: ModelPlan) -> list[str]:
    lines = [f"{plan.model.name}, {describe_size(plan.download_bytes)}"] if plan.files else []
    if plan.needs_server:
        engine = offer_engine()
        conda = f", or conda-forge's, about {describe_size(CONDA_DOWNLOAD_BYTES)}"
        lines.append(
            f"{engine.name}, about {describe_size(engine.download_bytes)} "
            f"(failing that, a llama-server on PATH{conda if find_conda() else ''})"
        )
    return lines


async def _set_up_embedder(setup: _Setup) -> None:
    home = setup.configuration.home
    with ProgressDisplay() as display:
        intact = await embedder.is_embedder_intact(home, display)
    if intact:
        say("The embedder is already set up.")
        return
    files = await embedder.plan_embedder(setup.client, home)
    size = sum(missing_bytes(file, target) for file, target in files.items())
    if _agree(setup, [f"The embedder {embedder.NAME}, {describe_size(size)}"]):
        with ProgressDisplay() as display:
            await embedder.install_embedder(setup.client, home, files, display)
        say("The embedder is set up.")


async def _set_up_voice(setup: _Setup) -> None:
    home, voice = setup.configuration.home, wanted_voice(setup.configuration)
    with ProgressDisplay() as display:
        parts = await plan_voice(setup.client, home, voice, display)
    if not parts:
        say("Voice is already set up.")
        return
    for part in parts:
        if part.fallback_reason:
            say(f"{RECOGNISER.name} can't be had: {part.fallback_reason}")
            say(f"Kreo can convert {FALLBACK_RECOGNISER.name} instead.")
    if _agree(setup, [f"{part.name}, {describe_size(part.download_bytes)}" for part in parts]):
        with ProgressDisplay() as display:
            await install_voice(setup.client, home, parts, display)
        say("Voice is set up. Try it on the Voice page.")


def _agree(setup: _Setup, downloads: list[str]) -> bool:
    folder = setup.configuration.home.models
    say(f"To download into {folder} ({describe_size(free_bytes(folder))} free):")
    for line in downloads:
        say(f"  - {line}")
    if setup.yes:
        return True
    if not (sys.stdin and sys.stdin.isatty()):
        raise CannotAskError("There is no terminal to ask in. To download, add --yes.")
    # asyncio's handler would only note a Ctrl+C, and go on waiting for the answer.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        agreed = typer.confirm("Download?", default=True)
    finally:
        signal.signal(signal.SIGINT, handler)
    if not agreed:
        say("Nothing was downloaded.")
    return agreed


def _tell_agent(path: str, body: dict[str, str] | None = None) -> ModelStatus | None:
    """None if Kreo isn't running."""
    with suppress(NotRunningError), connect() as client:
        return ModelStatus.model_validate(client.post(path, body)["status"])
    return None


PARTS = {"model": _set_up_model, "embedder": _set_up_embedder, "voice": _set_up_voice}
