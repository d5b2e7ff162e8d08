"""ddgs's DuckDuckGo engine, and none of its others. Only the worker imports this.

`DDGS.text` falls back to every engine that it has if it doesn't know the one named, and reports a
refusal as "No results found", so the engine is used directly.
"""

from typing import Any

from ddgs.engines.duckduckgo import Duckduckgo
from ddgs.exceptions import DDGSException

_NO_REGION = "wt-wt"


class _Engine(Duckduckgo):
    status = 0

    def request(self, *args: Any, **kwargs: Any) -> str | None:  # noqa: ANN401
        response = self.http_client.request(*args, **kwargs, follow_redirects=False)
        self.status = response.status_code
        return response.text if self.status == 200 and response.text.strip() else None


def ask_duckduckgo(address: str, query: str, seconds: int) -> dict[str, Any]:
    """The status is 0 when nothing answered."""
    engine = _Engine(timeout=seconds)
    engine.search_url = address
    try:
        found = engine.search(query, region=_NO_REGION) or []
    except DDGSException:
        found = []
    results = [{"title": one.title, "url": one.href, "content": one.body} for one in found]
    return {"status": engine.status, "results": results}
