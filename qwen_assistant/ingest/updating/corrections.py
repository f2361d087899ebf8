"""Keeps a followed file from undoing the corrections that other files have made since it was read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from qwen_assistant.ingest.description import literal, quoted
from qwen_assistant.ingest.history import Correction
from qwen_assistant.ingest.refusals import CorrectionWouldBeLost
from qwen_assistant.ingest.sources.cells.grid import shown
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, listed

# Keys and days, for one table. Older corrections keep no list, and so stand against any change.
_MAX_REMEMBERED = 50_000


class CorrectionKeeper:
    """Compares three versions of each key or day: the file's, the table's, and the one that was corrected."""

    def __init__(self, overlap: FileTableOverlap, file: str, corrections: list[Correction], known: int) -> None:
        """The file is held to `corrections` from the position `known` on. Its own are added to the list."""
        self._overlap, self._file, self._corrections = overlap, file, corrections
        self._later = [correction for correction in corrections[known:] if correction.file != file]
        # Whether it may undo those another time. It is not, once it has been seen to agree with them.
        self.is_behind = bool(self._later)

    def drop_outdated_rows(self, is_upsert: bool) -> None:
        """Takes from the file the rows that were corrected. Refuses it if it has changed them in another way."""
        overlap, self.is_behind = self._overlap, False
        for correction in (later for later in self._later if not (later.only_adds and is_upsert)):
            key = correction.key if set(correction.key) <= set(overlap.shared) else []
            # Rows that cannot be found by the correction's key may be any.
            before = correction.before if key == correction.key else {}
            names = self._names(key)
            only = (
                f"SELECT unnest([{', '.join(map(literal, before))}])"
                if before
                else f"SELECT {names} FROM {overlap.file}"
            )
            own, stored = (self._digests(rows, key, overlap.compared(), only) for rows in (overlap.file, overlap.table))
            differing = self._differing(own, stored)
            as_corrected = {}
            if before and set(correction.columns) <= set(overlap.shared):
                as_corrected = dict(overlap.run(f"FROM {self._digests(overlap.file, key, correction.columns, only)}"))
            other = Path(correction.file).name
            if changed := [name for name in differing if name not in before or as_corrected.get(name) != before[name]]:
                raise overlap.refusal(CorrectionWouldBeLost, "undoes_correction", other=other, rows=shown(*changed))
            if differing:
                overlap.run(f"DELETE FROM {overlap.file} WHERE {names} IN ({', '.join(map(literal, differing))})")
                overlap.note(f"The rows for {shown(*differing)} stay as {other} corrected them.")
                self.is_behind = True

    @contextmanager
    def recording(self, key: Sequence[str], only_adds: bool = False) -> Iterator[None]:
        """Records the keys, or else the days, whose rows change meanwhile."""
        overlap = self._overlap
        absent = [column for column in overlap.absent if not overlap.is_called_counter(column)]
        columns = [*overlap.compared(), *absent]
        only = f"FROM {overlap.temporary(f'SELECT DISTINCT {self._names(key)} FROM {overlap.file}')}"
        old = self._digests(overlap.table, key, columns, only)
        yield
        before = self._differing(old, self._digests(overlap.table, key, columns, f"SELECT name FROM {old}"))
        if before:
            made = Correction(file=self._file, key=list(key), columns=columns, before=before, only_adds=only_adds)
            self._corrections.append(made)
        remembered = 0
        for correction in reversed(self._corrections):
            if (remembered := remembered + len(correction.before)) > _MAX_REMEMBERED:
                correction.before, correction.columns = {}, []

    def _names(self, key: Sequence[str]) -> str:
        """SQL for a row's key or day, as text."""
        overlap = self._overlap
        has_period = set(overlap.period_columns) <= set(overlap.shared)
        return f"concat_ws(', ', {', '.join(map(quoted, key)) or (overlap.period() if has_period else 'NULL')})"

    def _digests(self, rows: str, key: Sequence[str], columns: Sequence[str], only: str) -> str:
        # Not hash(), which may differ in another release of DuckDB.
        digest = f"sum(md5_number_lower(row({listed(columns)})::TEXT))::TEXT"
        names = self._names(key)
        wanted = f"{names} <> '' AND {names} IN ({only})"
        return self._overlap.temporary(
            f"SELECT {names} AS name, {digest} AS digest FROM {rows} WHERE {wanted} GROUP BY 1"
        )

    def _differing(self, first: str, second: str) -> dict[str, str]:
        """The digests in `first` of the names that have another in `second`."""
        pairs = f"{first} AS a JOIN {second} AS b USING (name) WHERE a.digest <> b.digest"
        return dict(self._overlap.run(f"SELECT name, a.digest FROM {pairs} ORDER BY 1 LIMIT {_MAX_REMEMBERED + 1}"))
