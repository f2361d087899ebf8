"""The scripted model's process: a loopback server that does as little as it can while contenders are timed."""

import asyncio
import json
import re
import threading
from contextlib import closing, suppress
from typing import Any

from benchmarks.peers import wire
from benchmarks.peers.child import obey
from benchmarks.peers.script import Script

_CONTENT_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


class Model:
    def __init__(self) -> None:
        self._script = Script()
        self._delay = 0.0
        self._calls: list[dict[str, Any]] = []

    def start(self) -> str:
        loop = asyncio.new_event_loop()
        # asyncio sets TCP_NODELAY on each connection.
        server = loop.run_until_complete(asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=1024))
        threading.Thread(target=loop.run_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"

    def expect(self, cases: list[tuple[str, str, str]], delay: float) -> None:
        self._delay = delay
        for case in cases:
            self._script.learn(*case)

    def take_calls(self) -> list[dict[str, Any]]:
        calls, self._calls = self._calls, []
        return calls

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            while length := _CONTENT_LENGTH.search(await reader.readuntil(b"\r\n\r\n")):
                response = self._respond(json.loads(await reader.readexactly(int(length[1]))))
                if self._delay:
                    await asyncio.sleep(self._delay)
                writer.write(response)

    def _respond(self, request: dict[str, Any]) -> bytes:
        try:
            line = self._script.line_for(request)
        except LookupError as error:
            self._calls.append({"question": None, "purpose": f"unscripted: {error}", "request": request})
            return wire.refusal("The script has no reply to this request.")
        self._calls.append({"question": line.question, "purpose": line.purpose, "request": request})
        return wire.response(line, request)


if __name__ == "__main__":
    obey(Model())
