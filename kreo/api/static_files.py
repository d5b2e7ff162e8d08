"""The built web client's files."""

from pathlib import Path

from starlette.responses import FileResponse

STATIC = Path(__file__).with_name("static")

# Not `mimetypes`: on Windows it reads the registry, where other programs often make .js plain
# text, and browsers then refuse to run it.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".map": "application/json",
    ".mp3": "audio/mpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


def build_id() -> str | None:
    """Names the client that is on disk now, or None if it hasn't been built."""
    try:
        return (STATIC / "build-id.txt").read_text(encoding="utf-8").strip() or None
    except OSError:
        return None


def find_file(name: str) -> Path | None:
    """Names are compared, never joined: on Windows a joined one could open a device or a share."""
    for path in STATIC.rglob("*"):
        if path.relative_to(STATIC).as_posix() == name and path.is_file():
            return path
    return None


def serve_file(path: Path) -> FileResponse:
    # The names under assets/ hold a hash of their contents.
    lasting = path.is_relative_to(STATIC / "assets")
    return FileResponse(
        path,
        media_type=_MEDIA_TYPES.get(path.suffix, "application/octet-stream"),
        headers={"Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache"},
    )
