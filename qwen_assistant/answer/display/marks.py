"""The HTML attributes that tie a place in the evidence to the reply's figures, and to the rows behind it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from copy import copy
from typing import Any

from qwen_assistant.answer.display.analysis_tables import Place
from qwen_assistant.answer.display.sheets import Entry

# The columns of a forecast's sheet.
_FORECAST_COLUMNS = {"value": 1, "low": 2, "high": 3}

# A row and a column; or a day's or a passage's index, with None; or a figure of an analysis.
_Place = tuple[int, int | None] | Place


class EvidenceHighlights:
    """For one entry of the evidence: which cells each figure highlights, and which can list the rows behind them."""

    def __init__(self, entry: Entry, answer: dict[str, Any], listable: Collection[tuple[int, int]] = ()) -> None:
        """`listable` are the columns that have rows behind them, each after the index of its evidence."""
        self._evidence = next((n for n, other in enumerate(answer["evidence"]) if other is entry), None)
        self._listable = {column for evidence, column in listable if evidence == self._evidence}
        self._lit: dict[_Place, set[int]] = defaultdict(set)
        for number, figure in enumerate(answer.get("figures", ())):
            for cell in figure["cells"]:
                for place in _places(cell, entry) if cell["evidence"] == self._evidence else ():
                    self._lit[place].add(number)

    def laid_out(self, places: Mapping[tuple[int, int], Place]) -> "EvidenceHighlights":
        """For a table whose cells show these figures of an analysis."""
        marks = copy(self)
        marks._lit = {cell: self._lit[place] for cell, place in places.items() if place in self._lit}
        return marks

    def at(self, index: int, column: int | None = None) -> dict[str, str]:
        attributes = {}
        if figures := self._lit.get((index, column)):
            attributes["data-lit"] = " ".join(map(str, sorted(figures)))
        if column in self._listable:
            attributes["data-rows"] = f"{self._evidence} {index} {column}"
        return attributes


def _places(cell: dict[str, Any], entry: Entry) -> Iterator[_Place]:
    if "findings" in entry:
        yield from ((kind, cell[kind], cell.get("field", "value")) for kind in ("finding", "derived") if kind in cell)
    elif "row" in cell:
        yield cell["row"], cell.get("column")
    elif "passage" in cell:
        yield cell["passage"], None
    elif "day" in cell:
        yield cell["day"], _FORECAST_COLUMNS.get(cell.get("field", ""))
    elif "derived" in cell and cell["derived"] < len(entry.get("derived", ())):
        yield from _made_of(entry["derived"][cell["derived"]], cell.get("field", "value"), entry)


def _made_of(derived: Entry, field: str, entry: Entry) -> Iterator[_Place]:
    if "rows" in entry:
        column = entry["columns"].index(derived["column"])
        yield from ((row, column) for row in derived["rows"] or range(len(entry["rows"])))
    sources = {charge["source"] for charge in derived.get("charges", ())}
    yield from ((n, None) for n, passage in enumerate(entry.get("passages", ())) if passage["source"] in sources)
    for n, day in enumerate(entry.get("days", ())):
        if "start" in derived and derived["start"] <= day["date"] <= derived["end"]:
            yield n, _FORECAST_COLUMNS.get(field, 1)
        elif day.get("kind") == "observed" and day["location"] == derived.get("location"):
            yield n, None
