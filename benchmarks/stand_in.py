"""A model server on loopback whose replies come from a function, or from files that a capable model has written."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

MODEL = "openai:stand-in"

Request = dict[str, Any]
# Text, or tool calls as {"name", "arguments"}. None refuses the request.
Reply = str | list[dict[str, Any]] | None

_INSTRUCTIONS = """Each request below is a separate call to a language model. Reply as that model would, from it alone.
Write one JSON object, in a new file in replies/, that maps each request's id to its reply: a string, or for tool calls
a list of {"name": ..., "arguments": {...}}. Requests that share their system message and tools are listed under them.
"""


@contextmanager
def serving(reply_to: Callable[[Request], Reply]) -> Iterator[None]:
    """Meanwhile, `MODEL` reaches it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            reply = reply_to(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(403 if reply is None else 200)
            self.end_headers()
            chunk = {"choices": [{"delta": _delta(reply or ""), "finish_reason": "stop"}]}
            self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.environ["QWEN_ASSISTANT_BASE_URL"] = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield
        finally:
            server.shutdown()


def _delta(reply: str | list[dict[str, Any]]) -> dict[str, Any]:
    if isinstance(reply, str):
        return {"content": reply}
    functions = ({"name": call["name"], "arguments": json.dumps(call["arguments"])} for call in reply)
    return {"tool_calls": [{"index": n, "id": f"call_{n}", "function": own} for n, own in enumerate(functions)]}


class Recordings:
    """Replays FOLDER/replies/*.json, and lists in FOLDER/requests.md the requests that have no reply yet."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        (folder / "replies").mkdir(parents=True, exist_ok=True)
        files = sorted((folder / "replies").glob("*.json"))
        self._replies = {key: reply for file in files for key, reply in json.loads(file.read_bytes()).items()}
        self.missing: dict[str, Request] = {}
        self.misses = 0

    def reply_to(self, request: Request) -> Reply:
        seen = {key: request.get(key) for key in ("messages", "tools", "tool_choice", "temperature")}
        key = hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:8]
        if key not in self._replies:
            self.missing[key] = request
            self.misses += 1
        return self._replies.get(key)

    def write_requests(self) -> None:
        groups: dict[str, list[str]] = {}
        for key, request in self.missing.items():
            system, *messages = request["messages"]
            tools = json.dumps([tool["function"] for tool in request.get("tools", [])], ensure_ascii=False)
            turns = (
                f"[{m['role']}] {m['content'] or json.dumps(m['tool_calls'], ensure_ascii=False)}" for m in messages
            )
            choice = f" (tool_choice: {request['tool_choice']})" if "tool_choice" in request else ""
            shared = f"[system] {system['content']}" + f"\n[tools] {tools}" * ("tools" in request)
            groups.setdefault(shared, []).append("\n".join([f"## Request {key}{choice}", *turns]))
        parts = [part for shared, requests in groups.items() for part in (f"# Shared\n{shared}", *requests)]
        (self._folder / "requests.md").write_text("\n\n".join([_INSTRUCTIONS, *parts]) + "\n", encoding="utf-8")
