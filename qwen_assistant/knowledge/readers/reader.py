"""Reads documents in a worker process, so that a parser that hangs, crashes or eats memory loses only that file."""

import pickle
import sys
from pathlib import Path

from qwen_assistant.knowledge.blocks import Block, UnreadableDocument, UnreadablePart
from qwen_assistant.knowledge.readers import read_blocks
from qwen_assistant.processes import ChildProcess

# Text this short cannot take long, and starting a process would cost more than reading it.
_SAFE_SUFFIXES = (".md", ".markdown", ".txt")
_SAFE_BYTES = 100_000


class DocumentReadAborted(UnreadableDocument):
    """The worker crashed, timed out or ran out of memory. A retry on a less busy machine may succeed."""


class IsolatedDocumentReader:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._worker: ChildProcess | None = None

    def read(self, file: Path) -> list[Block | UnreadablePart]:
        if file.suffix.lower() in _SAFE_SUFFIXES and file.stat().st_size <= _SAFE_BYTES:
            return read_blocks(file)
        reply = self._ask_worker(file)
        if isinstance(reply, Exception):
            raise reply
        if reply is None:
            self.close()
            raise DocumentReadAborted(
                f"reading it crashed, ran out of memory, or made no progress for {self._seconds:g} s."
            )
        return reply

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _ask_worker(self, file: Path) -> list[Block | UnreadablePart] | Exception | None:
        try:
            if self._worker is None:
                self._worker = ChildProcess(Path(__file__).with_name("worker.py"))
                pickle.dump(sys.path, self._worker.input)
            pickle.dump((file, self._seconds), self._worker.input)
            self._worker.input.flush()
            reply: list[Block | UnreadablePart] | Exception | None = pickle.load(self._worker.output)
        except (EOFError, OSError, pickle.UnpicklingError):
            return None
        return reply
