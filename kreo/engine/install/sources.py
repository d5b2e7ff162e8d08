"""Reads what a user gives as a model: a catalogue id, a GGUF on the hub, or a local file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from kreo.domain.errors import InvalidInputError, NotFoundError
from kreo.engine.install.catalogue import CATALOGUE, Entry
from kreo.engine.install.locate import expand_user
from kreo.network.disk import size_of
from kreo.network.hub import PUBLIC_HUB, hub_address

_USUAL_QUANTISATION = "Q4_K_M"
# A segment becomes a folder's name, so it holds nothing that Windows or a path gives meaning to.
_SEGMENT = r"\w[\w.+()= -]*(?<![. ])"
_REFERENCE = re.compile(
    rf"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>{_SEGMENT}))?"
    rf"(?::(?P<quantisation>[\w-]+)|/(?P<file>(?:{_SEGMENT}/)*{_SEGMENT}\.gguf))?",
    re.IGNORECASE,
)
_LINK_PATH = re.compile(r"([^/]+/[^/]+)/(?:blob|resolve)/([^/]+)/(.+)")
_ONE_OF_SEVERAL = re.compile(r"-\d{5}-of-\d{5}\.gguf$", re.IGNORECASE)


@dataclass(frozen=True)
class HubFile:
    repository: str
    file: str
    revision: str = "main"

    @property
    def id(self) -> str:
        at = "" if self.revision == "main" else f"@{self.revision}"
        return f"{self.repository}{at}/{self.file}"

    @property
    def name(self) -> str:
        return PurePosixPath(self.file).stem


@dataclass(frozen=True)
class HubQuantisation:
    repository: str
    quantisation: str

    @property
    def name(self) -> str:
        return f"{self.repository}:{self.quantisation}"

    def pick(self, files: Iterable[str]) -> Entry | HubFile:
        """The one of a repository's files that this names."""
        models = [file for file in files if file.lower().endswith(".gguf") and "mmproj" not in file]
        wanted = re.compile(rf"(^|[-._/]){re.escape(self.quantisation)}[-.]", re.IGNORECASE)
        if matches := [file for file in models if wanted.search(file)]:
            return _read_hub_file(f"{self.repository}/{min(matches, key=len)}")
        has = f"It has {', '.join(models[:12])}." if models else "It has no GGUF file at all."
        raise NotFoundError(f"{self.repository} has no {self.quantisation} model. {has}")


@dataclass(frozen=True)
class LocalFile:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem


Source = Entry | HubFile | HubQuantisation | LocalFile


def read_source(text: str) -> Source:
    # Explorer's "Copy as path" adds the quotes.
    text = text.strip().strip('"')
    if re.search(r"[\x00-\x1f]", text):
        raise InvalidInputError("A model's name or path can't hold a control character.")
    for entry in CATALOGUE:
        if text.lower() == entry.id:
            return entry
    if (reference := _read_link(text)) is None:
        if _is_only_a_path(text) or size_of(Path(text)):
            return LocalFile(expand_user(Path(text)).absolute())
        reference = text
    match = _REFERENCE.fullmatch(reference)
    if match and not match["file"] and not match["revision"]:
        return HubQuantisation(match["repository"], match["quantisation"] or _USUAL_QUANTISATION)
    return _read_hub_file(reference)


def _is_only_a_path(text: str) -> bool:
    too_short_for_the_hub = text.lower().endswith(".gguf") and text.count("/") < 2
    return too_short_for_the_hub or bool(re.match(r"[/.~]|[a-zA-Z]:|.*\\", text))


def _read_link(text: str) -> str | None:
    """The reference that a link to the hub stands for. None if the text is no link."""
    for site in (hub_address(), PUBLIC_HUB, "https://hf.co"):
        link = re.fullmatch(rf"(?:https?://)?{re.escape(site.partition('//')[2])}/([^?#]*).*", text)
        if link:
            path = unquote(link[1]).rstrip("/").removesuffix("/tree/main")
            file = _LINK_PATH.fullmatch(path)
            return f"{file[1]}@{file[2]}/{file[3]}" if file else path
    if "://" in text:
        raise InvalidInputError(
            "Kreo downloads models from Hugging Face only. "
            "Download this one yourself, then choose the file."
        )
    return None


def _read_hub_file(reference: str) -> Entry | HubFile:
    match = _REFERENCE.fullmatch(reference)
    if not match or not match["file"]:
        raise InvalidInputError(
            f"{reference!r} doesn't name a model. Give one of "
            f"{', '.join(entry.id for entry in CATALOGUE)}; owner/repository/file.gguf or "
            "owner/repository:Q4_K_M from Hugging Face; or the path of a .gguf file."
        )
    if _ONE_OF_SEVERAL.search(reference):
        raise InvalidInputError(
            f"{match['file']} is one part of a split model. Download all of its parts yourself "
            "into one folder, then choose the first."
        )
    found = HubFile(match["repository"], match["file"], match["revision"] or "main")
    return next((entry for entry in CATALOGUE if hub_file_of(entry) == found), found)


def hub_file_of(entry: Entry) -> HubFile:
    return HubFile(entry.repository, entry.file)
