"""A real Kreo to measure, in a scratch home."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2
import psutil

from kreo.config.home import Home
from kreo.config.token import read_token

_START_SECONDS = 60


@dataclass(frozen=True)
class Agent:
    http: httpx2.Client
    process: psutil.Process
    start_seconds: float

    def command(self, text: str, conversation_id: str | None = None) -> str:
        """Says something that must need no model, and gives the conversation's id."""
        body = {"text": text, "conversation_id": conversation_id}
        answer = self.http.post("/api/chat", json=body).raise_for_status().json()
        if answer["status"] != "complete" or answer["model_calls"] or answer["asks"]:
            raise RuntimeError(f"{text!r} was not carried out: {answer['reply']}")
        return str(answer["conversation_id"])


@contextmanager
def launch(root: Path, *flags: str) -> Iterator[Agent]:
    """It uses the models that the user's own Kreo has."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home = Home(root, Home.find().models)
    variables = {
        "KREO_HOME": str(home.root),
        "KREO_MODELS_DIR": str(home.models),
        "KREO_TIMEZONE": "Europe/London",
        "KREO_LOCALE": "en_GB",
        "KREO_OFFLINE": "true",
    }
    with httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=300, trust_env=False) as http:
        started = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-m", "kreo", "run", "--port", str(port), *flags],
            env=os.environ | variables,
            stdout=subprocess.DEVNULL,
        )
        try:
            while not _is_serving(http):
                if child.poll() is not None or time.perf_counter() - started > _START_SECONDS:
                    raise RuntimeError("Kreo did not start.")
                time.sleep(0.02)
            start_seconds = time.perf_counter() - started
            http.headers["Authorization"] = f"Bearer {read_token(home)}"
            yield Agent(http, psutil.Process(child.pid), start_seconds)
            http.post("/api/shutdown")
            child.wait(_START_SECONDS)
        finally:
            child.kill()
            child.wait()


def _is_serving(http: httpx2.Client) -> bool:
    with suppress(httpx2.TransportError):
        return http.get("/api/health").is_success
    return False
