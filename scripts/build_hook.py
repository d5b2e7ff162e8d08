"""Makes Hatch build the web client into every wheel, which a git URL is also installed from."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatch loads this file by its path, so its neighbours aren't importable yet.
sys.path.insert(0, str(Path(__file__).parent))

import web_client


class WebClientHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        if web_client.is_built() or web_client.find_system_node():
            return []
        return [web_client.NODE_PACKAGE]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves whatever the checkout has built.
        if version != "editable":
            web_client.build(_find_node)
            build_data["artifacts"].append("/kreo/api/static/")


def _find_node() -> web_client.Node:
    return web_client.find_system_node() or web_client.find_packaged_node(Path(sys.executable))
