"""Which model is the chosen one. Choosing and removing."""

import os

from kreo.config.addresses import hide_secrets
from kreo.config.configuration import Configuration
from kreo.domain.errors import ConflictError, NotFoundError
from kreo.engine.install.catalogue import Entry
from kreo.engine.install.locate import find_model
from kreo.engine.install.record import RecordedFile, edit_record, read_record
from kreo.engine.install.sources import HubFile, LocalFile, Source, read_source
from kreo.network.disk import explain_disk_failures


def check_choice_is_free(configuration: Configuration, source: Source) -> None:
    """Raises where a choice would have no effect."""
    if url := configuration.settings.model.url:
        raise ConflictError(
            f"Kreo uses the server at {hide_secrets(url)}. "
            "To choose a model here, remove the model.url setting."
        )
    if os.environ.get("KREO_MODEL__PATH") and source != chosen_model(configuration):
        raise ConflictError("The variable KREO_MODEL__PATH decides the model. Unset it first.")


def chosen_model(configuration: Configuration) -> Entry | HubFile | LocalFile | None:
    """Even if its file has gone."""
    if configuration.settings.model.path and (path := find_model(configuration)):
        return LocalFile(path)
    record = read_record(configuration.home.models)
    source = (
        read_source(record.chosen) if record.chosen and record.chosen in record.models else None
    )
    return source if isinstance(source, Entry | HubFile) else None


def choose(configuration: Configuration, model: Entry | HubFile | LocalFile) -> None:
    if model == chosen_model(configuration):
        return
    if isinstance(model, LocalFile):
        configuration.change({"model.path": str(model.path)})
        return
    with edit_record(configuration.home.models) as record:
        record.chosen = model.id
    if configuration.settings.model.path:
        configuration.change({"model.path": None})


def find_downloaded(configuration: Configuration, model_id: str) -> RecordedFile:
    if file := read_record(configuration.home.models).models.get(model_id):
        return file
    raise NotFoundError(f"{model_id} is not a model that Kreo downloaded.")


def remove(configuration: Configuration, model_id: str) -> None:
    folder = configuration.home.models
    path = folder / find_downloaded(configuration, model_id).path
    if not path.parent.resolve().is_relative_to(folder.resolve()):
        raise ConflictError(f"{path} is outside the models folder, so Kreo leaves it alone.")
    with edit_record(folder) as record, explain_disk_failures(path):
        path.unlink(missing_ok=True)
        record.models.pop(model_id, None)
        if record.chosen == model_id:
            record.chosen = None
