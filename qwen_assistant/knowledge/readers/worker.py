"""The process that reads files for `IsolatedDocumentReader`, one at a time, until standard input closes."""

import faulthandler
import logging
import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

MAX_MEMORY_BYTES = 3_000_000_000


def _reply(file: Path, seconds: float, replies: IO[bytes]) -> None:
    def restart_clock() -> None:
        # This watchdog ends the process even while a parser's C code holds the interpreter.
        faulthandler.dump_traceback_later(seconds, exit=True)

    reply: object = None
    try:
        from qwen_assistant.knowledge.blocks import UnreadableDocument
        from qwen_assistant.knowledge.readers import read_blocks

        try:
            reply = read_blocks(file, restart_clock)
        except (UnreadableDocument, OSError) as error:
            reply = error
    finally:
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr
    # On Windows, importing numpy hangs while a thread waits on standard input.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    logging.disable()
    # Windows has no such limit, and macOS may refuse it.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        sys.path[:] = pickle.load(requests)
        while True:
            threading.Thread(target=_reply, args=(*pickle.load(requests), replies)).start()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
