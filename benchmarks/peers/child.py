"""Calls the methods of an object in a child process, by lines of JSON. Vanna's environment imports this too."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any


class Child:
    def __init__(self, python: Path, module: str, folder: Path, variables: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            [python, "-m", module], cwd=folder, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def call(self, method: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([method, arguments]), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise SystemExit(f"A child process failed in '{method}'. Its error is above.")
        return json.loads(line)

    def close(self) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.close()
        wait_or_kill(self._process)


def wait_or_kill(process: subprocess.Popen[Any]) -> None:
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def obey(target: object) -> None:
    """The child's side. Returns when the parent closes the pipe."""
    # What a library or a grandchild prints must not land among the replies.
    with os.fdopen(os.dup(1), "w") as replies:
        os.dup2(2, 1)
        for line in sys.stdin:
            method, arguments = json.loads(line)
            print(json.dumps(getattr(target, method)(*arguments), default=str), file=replies, flush=True)
