"""Files on the Hugging Face hub, or on the mirror that HF_ENDPOINT names."""

import os
import re
from urllib.parse import quote

import httpx2
from pydantic import BaseModel, ValidationError

from kreo.network.clients import check_status, explain_failures
from kreo.network.downloads import UNCOMPRESSED, RemoteFile
from kreo.network.errors import NetworkError

PUBLIC_HUB = "https://huggingface.co"
_DIGEST = re.compile(r'(?:W/)?"?([0-9a-f]{64}|[0-9a-f]{40})"?')
_MOST_REDIRECTS = 5


class _Sibling(BaseModel):
    rfilename: str


class _Repository(BaseModel):
    siblings: list[_Sibling]


def hub_address() -> str:
    return (os.environ.get("HF_ENDPOINT") or PUBLIC_HUB).rstrip("/")


async def describe_file(
    client: httpx2.AsyncClient, repository: str, path: str, revision: str = "main"
) -> RemoteFile:
    url = f"{hub_address()}/{repository}/resolve/{quote(revision, safe='')}/{quote(path)}"
    with explain_failures(url):
        response = await client.head(url, headers=UNCOMPRESSED, follow_redirects=False)
        # A large file's redirect holds its size and checksum, which the storage behind it lacks.
        for _ in range(_MOST_REDIRECTS):
            if response.next_request is None or "X-Linked-Size" in response.headers:
                break
            response = await client.send(response.next_request, follow_redirects=False)
    check_status(response, f"{repository}/{path}")
    headers = response.headers
    size = headers.get("X-Linked-Size") or (response.is_success and headers.get("Content-Length"))
    if not size or not size.isdecimal() or "text/html" in _content_type(response):
        raise NetworkError(
            f"{response.url.host} didn't answer like a model hub when asked for {path}. "
            "If this network has a sign-in page, sign in and try again."
        )
    digest = _DIGEST.fullmatch(headers.get("X-Linked-ETag") or headers.get("ETag", ""))
    return RemoteFile(url, path.rpartition("/")[2], int(size), digest[1] if digest else None)


def _content_type(response: httpx2.Response) -> str:
    return str(response.headers.get("Content-Type", "")) if response.is_success else ""


async def list_files(client: httpx2.AsyncClient, repository: str) -> list[str]:
    url = f"{hub_address()}/api/models/{repository}"
    with explain_failures(url):
        response = await client.get(url)
    check_status(response, repository)
    try:
        return [file.rfilename for file in _Repository.model_validate_json(response.text).siblings]
    except ValidationError:
        raise NetworkError(
            f"{response.url.host} didn't list the files of {repository}. "
            f"Name the file in full, as {repository}/FILE.gguf."
        ) from None
