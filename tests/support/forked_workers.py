"""DuckDB's workers, forked from a process that has imported it: importing it in each is slow.

Each is still a process of its own, and runs the real script. Commands that tests start use the real `Child`.
"""

import multiprocessing
import os
import runpy
import sys
from contextlib import suppress

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["duckdb", "pickle", "pkgutil", "queue"])


def use_forked_workers(patch):
    # Only the path: a fork would otherwise run `__main__` again, which Streamlit sets to the app.
    patch.setattr("multiprocessing.spawn.get_preparation_data", lambda _: {"sys_path": sys.path})
    patch.setattr("qwen_assistant.sql.engines.duckdb_engine.ChildProcess", ForkedChild)


def _run(script, requests, replies):
    os.dup2(replies.fileno(), 1)
    with open(requests.fileno(), closefd=False) as sys.stdin:
        runpy.run_path(script, run_name="__main__")


class ForkedChild:
    def __init__(self, script):
        (requests, ours_to_write), (ours_to_read, replies) = _forks.Pipe(False), _forks.Pipe(False)
        with requests, ours_to_write, ours_to_read, replies:
            self.process = _forks.Process(target=_run, args=(str(script), requests, replies), daemon=True)
            self.process.start()
            self.input = os.fdopen(os.dup(ours_to_write.fileno()), "wb")
            self.output = os.fdopen(os.dup(ours_to_read.fileno()), "rb")

    @property
    def alive(self):
        return self.process.is_alive()

    def close(self):
        self.process.kill()
        self.process.join()
        for pipe in (self.input, self.output):
            with suppress(OSError):
                pipe.close()
