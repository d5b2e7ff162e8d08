import tarfile
import zipfile
import zlib
from pathlib import Path

from kreo.domain.errors import KreoError


class ArchiveError(KreoError):
    pass


def unpack(archive: Path, folder: Path) -> None:
    """Nothing is written outside `folder`, whatever names and links the archive holds."""
    try:
        if archive.suffix == ".zip":
            # zipfile drops drives and ".." from names, and makes no links.
            with zipfile.ZipFile(archive) as zipped:
                zipped.extractall(folder)
        elif hasattr(tarfile, "data_filter"):
            with tarfile.open(archive) as tarred:
                tarred.extractall(folder, filter="data")
        else:
            raise ArchiveError(f"Unpacking {archive.name} safely needs Python 3.11.4 or newer.")
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError) as error:
        raise ArchiveError(f"{archive.name} can't be unpacked: {error}.") from None
