"""Liftosaur's API on loopback, with its paging quirks."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from ingest.liftosaur import api
from tests.ingest.liftosaur.accounts import as_text

KEY = "lftsk_made_up"


class Liftosaur(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/v1"
        self.workouts, self.weights, self.programs = [], [], []
        self.requests = []  # (method, path, Authorization header)
        self.faults = {}  # A part of a path, to what handles it instead.
        self.closing = threading.Event()

    def answer(self, path, query):
        if path == "history":
            records = [{"id": each["id"], "text": as_text(each)} for each in self.workouts]
            if "startDate" in query:
                query.pop("cursor", None)
            return _page("records", records, "id", query)
        if path == "measurements/weight":
            return {"key": "weight", **_page("values", self.weights, "timestamp", query)}
        if path == "programs":
            return {
                "programs": [{k: v for k, v in p.items() if k != "text"} for p in self.programs]
            }
        return next((each for each in self.programs if path == f"programs/{each['id']}"), None)


def _page(name, items, key, query):
    limit, cursor = min(int(query.get("limit", 50)), 200), float(query.get("cursor", "inf"))
    older = sorted((each for each in items if each[key] < cursor), key=lambda each: -each[key])
    more = {"nextCursor": older[limit - 1][key]} if len(older) > limit else {}
    return {name: older[:limit], "hasMore": bool(more), **more}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        server.requests.append((self.command, self.path, self.headers["Authorization"]))
        fault = next((fault for part, fault in server.faults.items() if part in self.path), None)
        data = server.answer(url.path.removeprefix("/api/v1/"), dict(parse_qsl(url.query)))
        with suppress(ConnectionError):
            if fault:
                fault(self)
            elif self.headers["Authorization"] != f"Bearer {KEY}":
                self.reply(401, {"error": {"code": "unauthorized", "message": "Invalid API key"}})
            elif data is None:
                self.reply(404, {"error": {"code": "not_found", "message": "Not found"}})
            else:
                self.reply(200, {"data": data})

    def reply(self, status, body, **headers):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def replies(status, body=b"", **headers):
    return lambda handler: handler.reply(status, body, **headers)


@pytest.fixture
def liftosaur(monkeypatch):
    with Liftosaur() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(api, "API_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("LIFTOSAUR_API_KEY", raising=False)
        yield server
        server.closing.set()
        server.shutdown()
