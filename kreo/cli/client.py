"""How commands reach the running agent."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2

from kreo.config.home import Home
from kreo.config.token import read_token, token_file
from kreo.desktop.instance import Instance, is_running, read_record
from kreo.domain.errors import KreoError

# A Kreo that has just been launched may still be loading its code from a cold disk.
_STARTING_SECONDS = 30
# A reply from a model on a slow processor takes as long as it takes.
_TIMEOUT = httpx2.Timeout(30, read=None)


class NotRunningError(KreoError):
    pass


@dataclass(frozen=True)
class Agent:
    instance: Instance
    token: str = field(repr=False)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}


class Client:
    """Each call gives the parsed JSON, or raises the agent's own message as a KreoError."""

    def __init__(self, agent: Agent, http: httpx2.Client) -> None:
        self.instance = agent.instance
        self._http = http

    def get(self, path: str, params: Mapping[str, Any] | None = None) -> Any:
        return self.request("GET", path, params=params)

    def post(self, path: str, json: Any = None, **options: Any) -> Any:
        return self.request("POST", path, json=json, **options)

    def find_latest_conversation(self) -> str | None:
        latest = self.get("/api/conversations", {"limit": 1})
        return latest[0]["id"] if latest else None

    def download(self, path: str) -> bytes:
        return self._send("GET", path).content

    def request(self, method: str, path: str, **options: Any) -> Any:
        return _read_json(self._send(method, path, **options))

    def _send(self, method: str, path: str, **options: Any) -> httpx2.Response:
        try:
            response = self._http.request(method, path, **options)
        except httpx2.TransportError:
            raise NotRunningError("Kreo stopped before it could answer.") from None
        except UnicodeEncodeError:
            raise KreoError("The text holds bytes that aren't characters.") from None
        if response.is_error:
            answer = _read_json(response)
            detail = answer.get("detail") if isinstance(answer, dict) else None
            raise KreoError(detail or f"Kreo refused the request ({response.status_code}).")
        return response


def _read_json(response: httpx2.Response) -> Any:
    try:
        return response.json() if response.content else None
    except ValueError:
        raise KreoError(f"Kreo's answer can't be read ({response.status_code}).") from None


def find_agent(home: Home) -> Agent:
    deadline = time.monotonic() + _STARTING_SECONDS
    while is_running(home):
        if instance := read_record(home):
            if token := read_token(home):
                return Agent(instance, token)
            raise KreoError(
                f"{token_file(home)} is missing or damaged. End Kreo (process {instance.pid}) "
                "and start it again to make a new one."
            )
        if time.monotonic() > deadline:
            raise KreoError(f"Kreo is running from {home.root}, but has not started to serve.")
        time.sleep(0.05)
    raise NotRunningError("Kreo is not running. Start it with `kreo run`.")


@contextmanager
def connect() -> Iterator[Client]:
    agent = find_agent(Home.find())
    with httpx2.Client(
        base_url=agent.instance.address,
        headers=agent.headers,
        timeout=_TIMEOUT,
        # The token must never go to a proxy.
        trust_env=False,
    ) as http:
        yield Client(agent, http)
