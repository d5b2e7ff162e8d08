"""The process that runs ddgs and trafilatura, so that a page can never hang or swell the agent."""

import base64
import logging
from typing import Any

from kreo.desktop.workers import serve_jobs
from kreo.web.passages import pick_passages, shorten

_TITLE_CHARACTERS = 120
_OPENING_PASSAGES = 3


def _read(job: dict[str, Any]) -> dict[str, Any]:
    from kreo.web.extraction import read_page

    title, text = read_page(base64.b64decode(job["body"]), job["content_type"])
    title = shorten(title, _TITLE_CHARACTERS)
    # With nothing asked, the passages that are most about the title stand for the page.
    opening = 0 if job["question"] else _OPENING_PASSAGES
    passages = pick_passages(text, job["question"] or title, job["characters"], opening=opening)
    return {"title": title, "passages": passages, "characters": len(text)}


def _answer(job: dict[str, Any]) -> dict[str, Any]:
    try:
        if "query" not in job:
            return _read(job)
        from kreo.web.duckduckgo import ask_duckduckgo

        return ask_duckduckgo(**job)
    except Exception as error:
        # A traceback or a message could put the query or the page in a log.
        return {"error": type(error).__name__}


if __name__ == "__main__":
    logging.disable()
    serve_jobs(_answer)
