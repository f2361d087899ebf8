"""Brings the stored index into step with the folder: reads what changed, and embeds what is new."""

import hashlib
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from pathlib import Path

from filelock import Timeout

from qwen_assistant.answer import HEADING_SEPARATOR, Passage
from qwen_assistant.errors import ModelError
from qwen_assistant.knowledge.blocks import UnreadableDocument, UnreadablePart
from qwen_assistant.knowledge.calibration import EmbeddingCalibration
from qwen_assistant.knowledge.chunking import passages_from, statements_of
from qwen_assistant.knowledge.folder import READERS_VERSION, FolderEntry
from qwen_assistant.knowledge.readers import require_readable
from qwen_assistant.knowledge.readers.reader import DocumentReadAborted, IsolatedDocumentReader
from qwen_assistant.knowledge.store import DocumentIndexStore, IndexedDocument
from qwen_assistant.knowledge.visibility import DocumentVisibility
from qwen_assistant.models.embeddings import Embedder

log = logging.getLogger(__name__)

_REPORT_SECONDS = 3
_SAVE_SECONDS = 1
_PASSAGES_AT_ONCE = 500


class DocumentIndexer:
    """Reads changed files into the index, and embeds their passages. File locks keep processes from both doing it."""

    def __init__(
        self,
        listing: Callable[[], list[FolderEntry]],
        store: DocumentIndexStore,
        read_seconds: float,
        is_verbose: bool = False,
    ) -> None:
        self._listing = listing
        self._store = store
        self._read_seconds = read_seconds
        self._is_verbose = is_verbose

    def stage(self) -> list[IndexedDocument]:
        """Reads every file that changed, or whose reading was aborted last time, but commits nothing."""
        with self._locked("reading"):
            stored = [document for document in self._store.documents() if not document.may_pass]
            return self._read(self._listing(), stored)

    def sync(self, visibility: DocumentVisibility) -> list[IndexedDocument]:
        """Indexes and returns the documents that the role sees. Those that it does not see are left unread."""
        current, outdated, is_in_step = self._compare(visibility, may_read=False)
        if not is_in_step:
            with self._locked("reading"):
                current, outdated, _ = self._compare(visibility, may_read=True)
                self._store.commit(current, outdated)
        return current

    def embed(self, documents: list[IndexedDocument], embedder: Embedder, patience: float = -1) -> EmbeddingCalibration:
        """Embeds the passages that have no vectors yet.

        Raises ModelError if the model fails, or if another process is still embedding after `patience` seconds.
        """
        store, model = self._store, embedder.identity
        if store.without_vectors(model, documents) or not store.calibration(model):
            try:
                with self._locked("embedding", patience):
                    if not store.calibration(model):
                        store.set_calibration(model, EmbeddingCalibration.of(embedder).to_json())
                    self._embed(store.without_vectors(model, documents), embedder)
            except Timeout:
                raise ModelError("Another process is still embedding the documents.") from None
        kept = store.calibration(model)
        return EmbeddingCalibration.from_json(kept) if kept else EmbeddingCalibration.of(embedder)

    def _compare(
        self, visibility: DocumentVisibility, may_read: bool
    ) -> tuple[list[IndexedDocument], list[IndexedDocument], bool]:
        entries, stored = self._listing(), self._store.documents()
        seen = visibility.among(entries)
        current = self._read(seen, stored) if may_read else _matching(seen, stored)
        unseen = {entry.source for entry in entries} - {entry.source for entry in seen}
        kept = {document.id for document in current}
        outdated = [document for document in stored if document.id not in kept and document.source not in unseen]
        return current, outdated, len(current) == len(seen) and not outdated and all(d.is_current for d in current)

    def _read(self, entries: list[FolderEntry], stored: list[IndexedDocument]) -> list[IndexedDocument]:
        known = {document.source for document in _matching(entries, stored)}
        unknown = [entry for entry in entries if entry.source not in known]
        earlier = defaultdict(list)
        for document in stored:
            earlier[document.source].append(document)
        readings, touched, saved_at = [], {}, time.monotonic()
        progress = _ProgressLog("Reading documents", len(unknown), self._is_verbose)
        with closing(IsolatedDocumentReader(self._read_seconds)) as reader:
            for entry in unknown:
                document, passages = _reading(entry, earlier[entry.source], reader)
                if document.id:
                    touched[document.id] = entry.stamp
                else:
                    readings.append((document, passages))
                if time.monotonic() > saved_at + _SAVE_SECONDS:
                    self._store.add(readings)
                    readings, saved_at = [], time.monotonic()
                progress.advance(1)
        self._store.add(readings)
        self._store.restamp(touched)
        return _matching(entries, self._store.documents())

    def _embed(self, ids: list[int], embedder: Embedder) -> None:
        progress = _ProgressLog("Embedding passages", len(ids), self._is_verbose)
        for batch in self._batches(ids, embedder.batch_size):
            vectors = iter(embedder.embed([text for texts in batch.values() for text in texts]))
            made = {passage: [next(vectors) for _ in texts] for passage, texts in batch.items()}
            self._store.add_vectors(embedder.identity, made)
            progress.advance(len(batch))

    def _batches(self, ids: list[int], size: int) -> Iterator[dict[Passage, list[str]]]:
        batch: dict[Passage, list[str]] = {}
        for start in range(0, len(ids), _PASSAGES_AT_ONCE):
            for passage in self._store.passages(ids[start : start + _PASSAGES_AT_ONCE]).values():
                batch[passage] = statements_of(passage)
                if sum(map(len, batch.values())) >= size:
                    yield batch
                    batch = {}
        if batch:
            yield batch

    def _locked(self, work: str, patience: float = -1) -> AbstractContextManager[object]:
        lock = self._store.lock(work)
        try:
            return lock.acquire(timeout=_REPORT_SECONDS)
        except Timeout:
            log.info("Waiting for another process that is %s the documents.", work)
            return lock.acquire(timeout=patience)


class _ProgressLog:
    """Reports progress in log lines, since a bar would spoil a log. Quick work is silent unless `is_verbose`."""

    def __init__(self, work: str, total: int, is_verbose: bool) -> None:
        self._work, self._total, self._done = work, total, 0
        self._has_spoken = is_verbose
        self._spoke_at = time.monotonic()

    def advance(self, count: int) -> None:
        self._done += count
        if time.monotonic() > self._spoke_at + _REPORT_SECONDS or (self._has_spoken and self._done == self._total):
            log.info("%s: %s of %s", self._work, f"{self._done:,}", f"{self._total:,}")
            self._has_spoken, self._spoke_at = True, time.monotonic()


def _matching(entries: list[FolderEntry], stored: list[IndexedDocument]) -> list[IndexedDocument]:
    newest = {(document.source, document.stamp): document for document in stored}
    return [document for entry in entries if (document := newest.get((entry.source, entry.stamp)))]


def _reading(
    entry: FolderEntry, earlier: Sequence[IndexedDocument], reader: IsolatedDocumentReader
) -> tuple[IndexedDocument, list[Passage]]:
    """Reads a file into passages. If its content has not changed, returns the earlier document and no passages."""
    file, document = Path(entry.path), IndexedDocument(entry.source, entry.stamp, problem=entry.problem)
    if entry.problem:
        return document, []
    try:
        require_readable(file)
        with file.open("rb") as content:
            document = replace(document, digest=hashlib.file_digest(content, "sha256").hexdigest())
        read_alike = (other for other in earlier if other.stamp.endswith(READERS_VERSION))
        if same := next((other for other in read_alike if other.digest == document.digest), None):
            return same, []
        blocks = reader.read(file)
    except UnreadableDocument as error:
        return replace(document, problem=str(error), may_pass=isinstance(error, DocumentReadAborted)), []
    except OSError as error:
        return replace(document, digest="", problem=f"it cannot be opened: {error.strerror}.", may_pass=True), []
    passages = passages_from(entry.source, (block for block in blocks if not isinstance(block, UnreadablePart)))
    if not passages:
        return replace(document, problem="it holds no text."), []
    omission = next((block.text for block in blocks if isinstance(block, UnreadablePart)), None)
    return replace(document, title=_title(passages), problem=omission), passages


def _title(passages: list[Passage]) -> str:
    outermost = {passage.heading.partition(HEADING_SEPARATOR)[0] for passage in passages}
    return (len(outermost) == 1 and outermost.pop()) or passages[0].source
