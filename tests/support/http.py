import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):
            self.server.owner.handle(self)

    do_POST = do_HEAD = do_GET

    def log_message(self, *_):
        pass

    def send(self, status, body=b"", headers=None):
        is_json = not isinstance(body, bytes)
        content = json.dumps(body).encode() if is_json else body
        self.send_response(status)
        defaults = {"Content-Type": "application/json" if is_json else "text/plain", "Content-Length": len(content)}
        for name, value in (defaults | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)


class LoopbackServer:
    """Subclasses give `handle(request)`."""

    def __enter__(self):
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
