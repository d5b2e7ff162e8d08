"""A web that exists only in the test: a resolver, a transport, and a search service on loopback."""

import inspect
import json
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socket import gaierror
from urllib.parse import parse_qs

import httpx2
import pytest

from kreo.network import addresses
from kreo.web import browsing, results

#: Only ever handed to the fake transport.
PUBLIC = "93.184.215.14"


def article(title, *paragraphs):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f"<html><head><title>{escape(title)}</title></head><body><nav><a href='/'>Home</a></nav>"
        f"<article>{body}</article><footer>All rights reserved</footer></body></html>"
    )


class Web:
    """`pages` maps a URL to HTML, a response, or a function that gives one."""

    def __init__(self):
        self.pages, self.names = {}, {}
        self.lookups, self.requests, self.searches = [], [], []
        self.results, self.search_status, self.search_body = [], 200, None

    def publish(self, url, title, *paragraphs, snippet=""):
        self.pages[url] = article(title, *paragraphs)
        self.results.append({"url": url, "title": title, "content": snippet})

    async def resolve(self, host):
        self.lookups.append(host)
        if found := self.names.get(host, [PUBLIC]):
            return found
        raise gaierror

    async def answer(self, request):
        self.requests.append(request)
        url = f"{request.url.scheme}://{request.headers['Host']}{request.url.raw_path.decode()}"
        page = self.pages.get(url, httpx2.Response(404))
        page = page(request) if callable(page) else page
        page = await page if inspect.isawaitable(page) else page
        return httpx2.Response(200, html=page) if isinstance(page, str) else page

    def open_client(self, _configuration=None):
        """Real connections go only to the test's own search service."""
        own = {f"all://127.0.0.1:{self.port}": httpx2.AsyncHTTPTransport()}
        return httpx2.AsyncClient(transport=httpx2.MockTransport(self.answer), mounts=own)

    def search_page(self, path):
        if self.search_body is not None:
            return self.search_body
        if not path.startswith("/html"):
            return json.dumps({"results": self.results})
        entries = "".join(
            f"<div class='result__body'><h2>{escape(one['title'])}</h2>"
            f"<a href='{escape(one['url'])}'>{escape(one['content'])}</a></div>"
            for one in self.results
        )
        return f"<html><body><div id='links'>{entries}</div></body></html>"


@pytest.fixture
def web(monkeypatch):
    """`web.address` answers as DuckDuckGo does under /html, and with JSON anywhere else."""
    web = Web()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            web.searches.append(parse_qs(form or self.path.partition("?")[2]))
            if web.search_status is None:
                return
            body = web.search_page(self.path).encode()
            self.send_response(web.search_status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        web.port = server.server_address[1]
        web.address = f"http://127.0.0.1:{web.port}"
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setattr(addresses, "resolve", web.resolve)
        monkeypatch.setattr(browsing, "open_client", web.open_client)
        monkeypatch.setattr(results, "DUCKDUCKGO_URL", f"{web.address}/html/")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield web
        finally:
            server.shutdown()
