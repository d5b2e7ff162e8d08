"""What is installed and what is on offer. It reads the disk, and never the network."""

from kreo.config.addresses import hide_secrets
from kreo.config.configuration import Configuration
from kreo.config.embedder_files import find_embedder
from kreo.domain.model import ModelStatus
from kreo.engine.install import embedder
from kreo.engine.install.catalogue import CATALOGUE, DEFAULT, STARTER
from kreo.engine.install.choice import chosen_model
from kreo.engine.install.locate import find_server
from kreo.engine.install.machine import inspect_machine
from kreo.engine.install.record import is_present, read_record
from kreo.engine.install.releases import list_builds
from kreo.engine.install.server import needs_server
from kreo.engine.install.sources import LocalFile
from kreo.engine.install.views import (
    CatalogueModel,
    Download,
    EmbedderOffer,
    EngineOffer,
    InstalledModel,
    ModelsOverview,
)
from kreo.network.disk import free_bytes, size_of


def build_overview(
    configuration: Configuration, status: ModelStatus, download: Download | None
) -> ModelsOverview:
    home, settings, machine = configuration.home, configuration.settings, inspect_machine()
    installed = _list_installed(configuration)
    catalogue = [
        CatalogueModel(
            id=entry.id,
            name=entry.name,
            description=entry.description,
            download_bytes=entry.download_bytes,
            default=entry == DEFAULT,
            starter=entry == STARTER,
            installed=any(model.id == entry.id for model in installed),
            fit=machine.judge_fit(entry.download_bytes),
        )
        for entry in CATALOGUE
    ]
    return ModelsOverview(
        status=status,
        url=settings.model.url and hide_secrets(settings.model.url),
        installed=installed,
        catalogue=catalogue,
        engine=_describe_engine(configuration),
        embedder=EmbedderOffer(
            installed=find_embedder(home) is not None, download_bytes=embedder.DOWNLOAD_BYTES
        ),
        download=download,
        gpu=machine.describe_gpu(),
        folder=str(home.models),
        free_bytes=free_bytes(home.models),
        offline=settings.offline,
    )


def offer_engine() -> EngineOffer:
    build = list_builds(inspect_machine())[0]
    name = f"llama.cpp for {build.kind}"
    return EngineOffer(installed=False, name=name, download_bytes=build.download_bytes)


def _describe_engine(configuration: Configuration) -> EngineOffer:
    if needs_server(configuration):
        return offer_engine()
    folder, server = configuration.home.models, find_server(configuration)
    own = read_record(folder).server
    name = own.name if own and folder / own.path == server else str(server)
    return EngineOffer(installed=True, name=name, download_bytes=0)


def _list_installed(configuration: Configuration) -> list[InstalledModel]:
    folder, chosen = configuration.home.models, chosen_model(configuration)
    record = read_record(folder)
    models = [
        InstalledModel(
            id=model_id,
            name=file.name,
            size_bytes=file.size_bytes,
            chosen=model_id == record.chosen and not isinstance(chosen, LocalFile),
            removable=True,
        )
        for model_id, file in record.models.items()
        if is_present(folder, file)
    ]
    if isinstance(chosen, LocalFile):
        own = InstalledModel(
            id=str(chosen.path),
            name=chosen.name,
            size_bytes=size_of(chosen.path),
            chosen=True,
            removable=False,
        )
        models.insert(0, own)
    return models
