"""This assistant behind `serve`. The clients are threads of another process than the server's."""

import json
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.peers.child import wait_or_kill
from benchmarks.peers.contenders.base import Ask, Contender, Outcome, Setup

_HOST = "127.0.0.1"
_PATIENCE_SECONDS = 90


class Player(Contender):
    def __init__(self, setup: Setup) -> None:
        with socket.create_server((_HOST, 0)) as probe:
            self._port = probe.getsockname()[1]
        self._connections: list[HTTPConnection] = []
        command = [sys.executable, "-m", "qwen_assistant", "serve", "--project", "highway", "--today", setup.today]
        command += ["--model", "openai:scripted", "--port", str(self._port)]
        # A line for each request would bury the table.
        with Path("serve.log").open("w+", encoding="utf-8") as log:
            self._server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            if not self._becomes_ready():
                self.close()
                log.seek(0)
                raise RuntimeError(f"The server did not start:\n{log.read()}")

    def askers(self, count: int) -> list[Ask]:
        # The server may have dropped the last ones while other contenders ran.
        self._disconnect()
        self._connections = [HTTPConnection(_HOST, self._port, timeout=_PATIENCE_SECONDS) for _ in range(count)]
        for connection in self._connections:
            connection.connect()
        return [partial(_ask, connection) for connection in self._connections]

    def close(self) -> None:
        self._disconnect()
        self._server.terminate()
        wait_or_kill(self._server)

    def _disconnect(self) -> None:
        for connection in self._connections:
            connection.close()

    def _becomes_ready(self) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._server.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), closing(HTTPConnection(_HOST, self._port, timeout=5)) as connection:
                connection.request("GET", "/health")
                if connection.getresponse().status == 200:
                    return True
            time.sleep(0.1)
        return False


def _ask(connection: HTTPConnection, question: str) -> Outcome:
    body = json.dumps({"question": question}).encode()
    connection.request("POST", "/api/v0/ask_agent", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    reply = response.read()
    if response.status != 200:
        raise RuntimeError(f"{response.status} for '{question}': {reply.decode()}")
    data = json.loads(reply)["data"]
    return Outcome(data["response"], data["records"]["rows"], data["written_by"], data["from_cache"])
