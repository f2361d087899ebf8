"""The service over real HTTP: in a thread, which starts quickly, or as the `serve` command."""

import asyncio
import json
import re
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import requests

from qwen_assistant.project.project import Project
from qwen_assistant.server.dependencies import ServerState
from qwen_assistant.server.listening import HttpServer
from qwen_assistant.service.service import AssistantService
from tests.support.commands import COMMAND, wait_for
from tests.support.projects import TODAY


class Client:
    def __init__(self, url, token=None):
        self.url = url
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def with_token(self, token):
        return Client(self.url, token)

    def send(self, method, path, headers=None, **options):
        """A path with no leading slash is under /api/v0."""
        url = self.url + (path if path.startswith("/") else f"/api/v0/{path}")
        return requests.request(method, url, headers=self.headers | (headers or {}), **{"timeout": 60} | options)

    def get(self, path, **params):
        return self.send("GET", path, params=params)

    def post(self, path, **body):
        return self.send("POST", path, json=body)

    def ask(self, question, **fields):
        return data_of(self.post("ask_agent", question=question, **fields))

    @contextmanager
    def stream(self, question, **fields):
        """Each event's name and data, as it arrives. Leaving the block hangs up."""
        with self.send("POST", "ask_agent_stream", json={"question": question, **fields}, stream=True) as response:
            assert response.status_code == 200, response.text
            assert response.headers["Content-Type"].startswith("text/event-stream")
            yield _events(response)

    @contextmanager
    def asking_and_leaving(self, question, **fields):
        """Sends a question to ask_agent, and hangs up at the end of the block."""
        body = json.dumps({"question": question, **fields}).encode()
        headers = self.headers | {"Host": "localhost", "Content-Type": "application/json", "Content-Length": len(body)}
        head = "POST /api/v0/ask_agent HTTP/1.1\r\n" + "".join(f"{k}: {v}\r\n" for k, v in headers.items())
        with socket.create_connection(("127.0.0.1", int(self.url.rpartition(":")[2]))) as line:
            line.sendall(f"{head}\r\n".encode() + body)
            yield

    def metric(self, name):
        """The sum over all labels, or over those that `name` begins."""
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(f"qwen_assistant_{name}"))


def data_of(response):
    assert response.status_code == 200, response.text
    body = response.json()
    assert (body["code"], body["success"], body["message"]) == (200, True, "操作成功")
    return body["data"]


def rows_of(data):
    return [list(row.values()) for row in data["records"]["rows"]]


def problem_of(response, status):
    assert response.status_code == status, response.text
    body = response.json()
    assert (body["code"], body["success"]) == (status, False)
    assert body["message"] and {"response", "error_type", "timestamp"} <= set(body["data"])
    assert (status in (429, 503)) == ("Retry-After" in response.headers) == body["data"].get("can_retry", False)
    return body["data"]


def _events(response):
    for block in response.iter_lines(chunk_size=None, delimiter=b"\n\n"):
        if found := re.fullmatch(r"event: (\w+)\ndata: (.*)", block.decode()):
            yield found[1], json.loads(found[2])


class _QuickToStop(HttpServer):
    """uvicorn sleeps up to 0.2 s as it stops, which adds up. `ServedByCommand` stops in the real way."""

    def __init__(self, state):
        super().__init__(state)
        self.stop = Future()
        self._jobs = state.jobs

    async def main_loop(self):
        ticking = asyncio.create_task(super().main_loop())
        await asyncio.wrap_future(self.stop)
        ticking.cancel()

    async def shutdown(self, sockets=None):
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        self._jobs.cancel_all()


class ServedInThread(Client):
    def __init__(self, project, model="none", today=TODAY, **server_settings):
        self._stack = stack = ExitStack()
        local = Project(project, model, today)
        # By default a reply goes on without a model that is two seconds late, as a scripted one is on a busy machine.
        server_settings = {"patience_seconds": 30} | server_settings
        local.settings.server = local.settings.server.model_copy(update=server_settings)
        self.service = stack.enter_context(closing(AssistantService(local.for_role(local.settings.default_role))))
        state = ServerState(self.service)
        stack.callback(state.jobs.close)
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=512))
        self._server = _QuickToStop(state)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        super().__init__(f"http://127.0.0.1:{listener.getsockname()[1]}")
        self._thread.start()

    def signed_in(self, user_id, role, is_admin=False):
        return self.with_token(self.service.store.api_keys.add(user_id, role, is_admin)[1])

    def close(self):
        self._server.stop.set_result(None)
        self._thread.join()
        self._stack.close()


class ServedByCommand(Client):
    """`url` is known once `ready` has returned, so that several can start at the same time."""

    def __init__(self, *arguments, **options):
        super().__init__(None)
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        with self._log.open("wb") as log:
            command = [*COMMAND, "serve", "--port", "0", "--today", str(TODAY), *map(str, arguments)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **options)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def ready(self):
        wait_for(lambda: "Listening on" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.url = re.search(r"Listening on (http://[\d.]+:\d+)", self.log)[1]
        return self

    def close(self):
        self.process.kill()
        self.process.wait()
        self._folder.cleanup()
