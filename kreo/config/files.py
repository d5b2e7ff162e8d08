import os
from pathlib import Path


def replace_file(path: Path, content: str | bytes) -> None:
    """Write a file that only its owner can read. A crash leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.new")
    if isinstance(content, str):
        content = content.replace("\n", os.linesep).encode()
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
