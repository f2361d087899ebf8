"""Child processes that cannot outlive this one."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, cast


class Child:
    """Runs a script that exits when its standard input closes, which even `kill -9` of the parent brings about."""

    def __init__(self, script: Path, log: IO[bytes] | int = subprocess.DEVNULL) -> None:
        # -P keeps the script's neighbours from shadowing libraries; a new session keeps Ctrl-C for the parent.
        self.process = subprocess.Popen(
            [sys.executable, "-P", str(script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            start_new_session=True,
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
