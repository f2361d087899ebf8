"""Document search for one role. Every call checks the folder for changes first, so results are never stale."""

import hashlib
import logging
import tempfile
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from qwen_assistant.answer import Passage
from qwen_assistant.errors import DocumentsUnreachable, ModelError
from qwen_assistant.files import readable_name
from qwen_assistant.knowledge.changes import IndexChanges, changes_between
from qwen_assistant.knowledge.folder import FolderEntry, list_folder
from qwen_assistant.knowledge.indexing import DocumentIndexer
from qwen_assistant.knowledge.ranking import PassageHit, PassageRanker
from qwen_assistant.knowledge.settings import DEFAULT_READ_SECONDS
from qwen_assistant.knowledge.store import FORMAT_VERSION, DocumentIndexStore, IndexDamaged, IndexedDocument
from qwen_assistant.knowledge.visibility import DocumentVisibility
from qwen_assistant.models.embeddings import Embedder

log = logging.getLogger(__name__)
T = TypeVar("T")

_NEAR_THE_BEST = 0.85
_MAX_SKIP_NOTICES = 5
# How long a question waits for another process's embedding, and how long a model that failed is left alone.
_PATIENCE_SECONDS = 10
_RETRY_SECONDS = 30


@dataclass
class _LoadedIndex:
    """The in-memory state that is reused until the folder or the index changes."""

    state: tuple[str, list[FolderEntry]]
    documents: list[IndexedDocument]
    ranker: PassageRanker


class DocumentLibrary:
    """Searches the documents that one role may see, and indexes changed files on demand.

    Thread-safe. If the embedding model fails, it falls back to keyword search.
    """

    def __init__(
        self,
        folder: Path,
        index_folder: Path,
        embedder: Embedder | None,
        visibility: DocumentVisibility | None = None,
        read_seconds: float = DEFAULT_READ_SECONDS,
        removed: Callable[[], Collection[str]] = tuple,
    ) -> None:
        """`removed` gives the files to leave unread, which may change while it is open."""
        self._removed = removed
        self._folder = folder
        self._index_folder = index_folder
        self._embedder = embedder
        self._visibility = visibility or DocumentVisibility()
        self._read_seconds = read_seconds
        self._view: _LoadedIndex | None = None
        self._view_lock, self._vector_lock = threading.Lock(), threading.Lock()
        self._told: set[IndexedDocument] = set()
        self._retry_at = 0.0
        self._has_told_of_folder = False

    @property
    def folder_name(self) -> str:
        return readable_name(self._folder.name)

    @property
    def version(self) -> str:
        """A cache key that changes whenever a search's results might. Reads no document, index or model."""
        stamps = [(entry.source, entry.stamp) for entry in self._entries()]
        state = (FORMAT_VERSION, self._embedder and self._embedder.identity, stamps)
        return hashlib.sha256(repr(state).encode()).hexdigest()[:16]

    @property
    def titles(self) -> list[str]:
        """The documents' titles; empty while the folder is unreachable."""
        documents: list[IndexedDocument] = self._if_reachable(lambda: self._current().documents, [])
        return list(dict.fromkeys(document.title for document in documents if document.title))

    @property
    def passages(self) -> list[Passage]:
        """Every passage that the role sees, read from disk."""
        return self._repairing(lambda: list(self._store.passages(self._current().ranker.ids.tolist()).values()))

    @property
    def has_vectors(self) -> bool:
        return self._view is not None and self._view.ranker.calibration is not None

    def embed(self, texts: list[str]) -> np.ndarray:
        assert self._embedder
        return self._embedder.embed(texts)

    def update(self) -> IndexChanges:
        """Indexes every document, whatever the role, but reports only on those that the role sees."""
        return self._repairing(self._update)

    def coverage(self, query: str) -> float:
        """How much of the query the best passage holds, word for word; 0 while the folder is gone. Loads no model."""
        return self._if_reachable(lambda: self._current().ranker.coverage(query), 0.0)

    def has_relevant(self, query: str) -> bool:
        return self._if_reachable(lambda: bool(self.relevant(query, 1)), False)

    def search(self, query: str, count: int) -> list[PassageHit]:
        def ranked() -> list[PassageHit]:
            view = self._current()
            return view.ranker.rank(query, count, self._vector_of(query, view))

        return self._repairing(ranked)

    def relevant(self, query: str, count: int) -> list[Passage]:
        hits = [hit for hit in self.search(query, count) if hit.is_relevant]
        return [hit.passage for hit in hits if hit.score >= hits[0].score * _NEAR_THE_BEST]

    def tell_of_folder(self, error: DocumentsUnreachable) -> None:
        """Logs that the folder is unreachable, only once until it has been read again."""
        if not self._has_told_of_folder:
            log.warning("%s", error)
        self._has_told_of_folder = True

    @cached_property
    def _store(self) -> DocumentIndexStore:
        try:
            return DocumentIndexStore(self._index_folder)
        except OSError as error:
            log.warning("The index cannot be kept in %s (%s), so it lasts only this run.", self._index_folder, error)
            self._scratch = tempfile.TemporaryDirectory(prefix="qwen-assistant-")
            return DocumentIndexStore(Path(self._scratch.name))

    def _listing(self) -> list[FolderEntry]:
        removed = self._removed()
        return [entry for entry in list_folder(self._folder) if entry.source not in removed]

    def _entries(self) -> list[FolderEntry]:
        return self._visibility.among(self._listing())

    def _repairing(self, action: Callable[[], T]) -> T:
        try:
            return action()
        except IndexDamaged as error:
            log.warning("%s It is built again.", error)
            self._store.discard()
            return action()

    def _if_reachable(self, action: Callable[[], T], otherwise: T) -> T:
        """Returns `otherwise` if the folder is unreachable, so that routing works and the other tools still answer."""
        try:
            return self._repairing(action)
        except DocumentsUnreachable as error:
            self.tell_of_folder(error)
            return otherwise

    def _update(self) -> IndexChanges:
        self._store.generation()
        indexer = DocumentIndexer(self._listing, self._store, self._read_seconds, is_verbose=True)
        before = [document for document in self._store.documents() if document.is_current]
        staged, embedder, failure = indexer.stage(), self._embedder, None
        try:
            if embedder and any(document.title for document in staged):
                indexer.embed(staged, embedder)
        except ModelError as error:
            failure = f"{error} Searching by keywords only."
        after = indexer.sync(DocumentVisibility())
        if embedder and not failure:
            self._store.drop_unused_vectors(embedder.identity)
        seen = {entry.source for entry in self._entries()}
        after = [document for document in after if document.source in seen]
        before = [document for document in before if self._visibility.allows(document.source)]
        model = embedder.name if embedder and not failure else None
        return changes_between(before, after, len(self._store.outlines(after)), model, failure)

    def _current(self) -> _LoadedIndex:
        with self._view_lock:
            entries, self._has_told_of_folder = self._entries(), False
            generation = self._store.generation()
            if self._view is None or self._view.state != (generation, entries):
                # The old vectors go before the new ones come.
                self._view = None
                documents = DocumentIndexer(self._listing, self._store, self._read_seconds).sync(self._visibility)
                # Taken before the passages are read, so that a commit in between is noticed the next time.
                self._view = _LoadedIndex(
                    (self._store.generation(), entries), documents, PassageRanker(self._store, documents)
                )
                self._tell_of_problems(documents)
            return self._view

    def _tell_of_problems(self, documents: list[IndexedDocument]) -> None:
        untold = [document for document in documents if document.problem and document not in self._told]
        self._told.update(untold)
        for document in untold[:_MAX_SKIP_NOTICES]:
            log.warning("%s", document.notice)
        if len(untold) > _MAX_SKIP_NOTICES:
            log.warning("`qwen-assistant index` lists %d more such files.", len(untold) - _MAX_SKIP_NOTICES)

    def _vector_of(self, query: str, view: _LoadedIndex) -> np.ndarray | None:
        embedder = self._embedder
        if embedder is None or not view.ranker.ids.size or time.monotonic() < self._retry_at:
            return None
        try:
            vector: np.ndarray = embedder.embed([query], as_query=True)[0]
            with self._vector_lock:
                if view.ranker.calibration is None:
                    indexer = DocumentIndexer(self._listing, self._store, self._read_seconds)
                    calibration = indexer.embed(view.documents, embedder, _PATIENCE_SECONDS)
                    view.ranker.load_vectors(embedder.identity, len(vector), calibration)
            return vector
        except ModelError as error:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            log.warning("%s Searching by keywords only.", error)
            return None
