"""The real app, guard and services in this process, behind Starlette's test client."""

from contextlib import contextmanager

from starlette.testclient import TestClient

from kreo.api.app import create_app
from kreo.config.configuration import Configuration
from kreo.config.home import Home
from kreo.config.token import read_token

PORT = 8123
ADDRESS = f"http://127.0.0.1:{PORT}"
SOCKET = f"ws://127.0.0.1:{PORT}/ws"


@contextmanager
def open_api(root):
    """The client has neither token nor cookie. `client.owner` holds the token's header."""
    home = Home(root, root / "models")
    app = create_app(Configuration(home), port=PORT, model_enabled=False)
    with TestClient(app, base_url=ADDRESS, follow_redirects=False) as client:
        client.owner = {"Authorization": f"Bearer {read_token(home)}"}
        yield client


def issue_link(client):
    return client.post("/api/sign-in-links", headers=client.owner).json()["url"]
