"""The report of an index update: documents added, changed, removed and skipped."""

from dataclasses import dataclass

from qwen_assistant.knowledge.store import IndexedDocument


@dataclass(frozen=True)
class IndexChanges:
    added: list[str]
    changed: list[str]
    removed: list[str]
    # Each file with its reason. One that is partly read is among `documents` as well.
    skipped: dict[str, str]
    partly_read: dict[str, str]
    documents: int
    passages: int
    # None when search goes by keywords only.
    embedding: str | None
    # A line for each file with a problem, and one for a model that failed.
    notices: list[str]

    @property
    def summary(self) -> str:
        counts = f"Documents: {self.documents:,}; passages: {self.passages:,}; skipped: {len(self.skipped):,}"
        return f"{counts}; {f'embedded with {self.embedding}' if self.embedding else 'searched by keywords only'}."


def changes_between(
    before: list[IndexedDocument],
    after: list[IndexedDocument],
    passages: int,
    embedding: str | None,
    failure: str | None,
) -> IndexChanges:
    old, new = ({d.source: d.digest for d in documents if d.title} for documents in (before, after))
    return IndexChanges(
        added=[source for source in new if source not in old],
        changed=[source for source in new if old.get(source, new[source]) != new[source]],
        removed=sorted(source for source in old if source not in new),
        skipped={d.source: d.problem for d in after if d.problem and not d.title},
        partly_read={d.source: d.problem for d in after if d.problem and d.title},
        documents=len(new),
        passages=passages,
        embedding=embedding,
        notices=[d.notice for d in after if d.problem] + ([failure] if failure else []),
    )
