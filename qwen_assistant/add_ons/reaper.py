"""Reads a server's process id, and kills its group when standard input closes, which is when the parent has gone."""

import os
import signal
import sys
from contextlib import suppress


def kill_group(leader: int) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            for process in [*psutil.Process(leader).children(recursive=True), psutil.Process(leader)]:
                # One that has just ended must not spare the rest.
                with suppress(psutil.Error):
                    process.kill()
    else:
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__" and (written := sys.stdin.read()):
    kill_group(int(written))
