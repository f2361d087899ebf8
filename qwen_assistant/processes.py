"""Child processes that cannot outlive this one."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast


def own_group() -> dict[str, Any]:
    """Popen's arguments that keep Ctrl-C for the parent, and on Windows keep a console window from opening."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def _python() -> tuple[str, dict[str, str] | None]:
    """The interpreter and its environment.

    A virtual environment's python.exe only launches the real one, whose memory would go unwatched. multiprocessing
    passes it over in the same way.
    """
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        return sys._base_executable, os.environ | {"__PYVENV_LAUNCHER__": sys.executable}
    return sys.executable, None


class ChildProcess:
    """A Python script in a child process, reached through pipes.

    The script must exit when its standard input closes, which even `kill -9` of the parent brings about.
    """

    def __init__(self, script: Path, log: IO[bytes] | int = subprocess.DEVNULL) -> None:
        python, environment = _python()
        # -P keeps the script's neighbours from shadowing libraries.
        self.process = subprocess.Popen(
            [python, "-P", str(script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=environment,
            **own_group(),
        )
        self.input = cast(IO[bytes], self.process.stdin)
        self.output = cast(IO[bytes], self.process.stdout)

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self.input, self.output):
            with suppress(OSError):
                pipe.close()
