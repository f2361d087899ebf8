"""Repeats what a cell that is joined over several rows says of each of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.grid import Merge, Row
from qwen_assistant.ingest.sources.cells.header import Header
from qwen_assistant.ingest.sources.cells.numbers import is_number


def filled_down(rows: Iterable[Row], merges: list[Merge], header: Header, notes: list[str]) -> Iterator[Row]:
    """An amount stays in its first row alone, or it would be counted once for each."""
    starting = defaultdict(list)
    for merge in merges:
        if merge.bottom > merge.top and merge.left < len(header.headings):
            starting[merge.top].append(merge)
    running: dict[Merge, str] = {}
    for number, cells in rows:
        running = {merge: text for merge, text in running.items() if merge.bottom >= number}
        # A row with nothing of its own is only the lower half of a tall one.
        for merge, text in running.items() if any(cells) else ():
            cells[merge.left] = text
        for merge in starting.get(number, ()):
            name = header.headings[merge.left].name
            if not is_number(cells[merge.left]) or kind_by_name(name) in ("key", "label", "value"):
                running[merge] = cells[merge.left]
            elif (note := f"'{name}': an amount joined over several rows is kept in the first.") not in notes:
                notes.append(note)
        yield number, cells
