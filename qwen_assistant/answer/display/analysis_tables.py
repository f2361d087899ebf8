"""An analysis as small tables of text, whose cells know which finding or derived figure they show."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from qwen_assistant.answer.cells import to_text
from qwen_assistant.answer.display import decimals
from qwen_assistant.answer.display.sheets import DisplayTable, Entry, heading
from qwen_assistant.answer.tables import ResultColumn
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

# "finding" or "derived", its index, and its field.
Place = tuple[str, int, str]
_Cell = tuple[str, Place | None]

_TOTALS = ("total", "base", "last_year")
_DIFFERENCES = ("difference", "year_difference")
_SIGNED_FIELDS = ("difference", "percent")
# An estimate under this keeps a decimal, though its measure is counted in whole numbers.
_SMALL = 100


@dataclass(frozen=True)
class AnalysisTable:
    title: str
    # Its figures are text already, since the rows may be of different measures.
    sheet: DisplayTable
    places: dict[tuple[int, int], Place]


class AnalysisView:
    """Formats one analysis's evidence for display: its tables, names and numbers."""

    def __init__(self, entry: Entry, language: Language) -> None:
        self.entry, self.language = entry, language

    def tables(self) -> list[AnalysisTable]:
        findings = list(enumerate(self.entry["findings"]))
        changes, anomalies = ([n for n, own in findings if ("date" in own) == is_dated] for is_dated in (False, True))
        found = (self._totals(), self._changes(changes), self._anomalies(anomalies), self._parts())
        return [table for table in found if table.sheet.rows]

    def queries(self) -> list[tuple[str, str]]:
        """Each finding's SQL and each total's, after what it is of."""
        findings = [(self.finding_name(own), own["sql"]) for own in self.entry["findings"]]
        return findings + [(self.derived_name(own), own["sql"]) for own in self.entry["derived"] if "sql" in own]

    def measure_name(self, measure: int) -> str:
        own = self.entry["measures"][measure]
        return heading(ResultColumn(own["label"], own["unit"], True), self.language)

    def finding_name(self, finding: Entry) -> str:
        return " · ".join(filter(None, [self._segment(finding), self._days(finding, "date")]))

    def derived_name(self, figure: Entry) -> str:
        kind = self._say(figure["kind"])
        if "by" in figure and figure["kind"] != "price":
            kind = say("with_unit", self.language, name=kind, unit=figure["by"])
        return " · ".join(filter(None, [self._measure_among_several(figure), self._days(figure, "start") or kind]))

    def number(self, value: Any, measure: int, is_signed: bool = False) -> str:
        """With as many decimals as the measure's own totals have."""
        if value is None:
            return "—"
        number, places = Decimal(str(value)), self._places[measure]
        places = places or int(abs(number) < _SMALL and number != int(number))
        return f"{decimals.rounded(number, places):{'+' * (is_signed and number != 0)}z,f}"

    @cached_property
    def _places(self) -> list[int]:
        counted = [own for own in self.entry["derived"] if own["kind"] in _TOTALS] + self.entry["findings"]
        places = []
        for measure in range(len(self.entry["measures"])):
            values = [own["value"] for own in counted if own["measure"] == measure and own["value"] is not None]
            shown = decimals.figures([Decimal(value) if isinstance(value, str) else value for value in values])
            places.append(max((len(text.partition(".")[2]) for text in shown if text), default=0))
        return places

    def _totals(self) -> AnalysisTable:
        """A row for each period of each measure, with how far the period that was asked about is from it."""
        rows, is_of_several = [], len(self.entry["measures"]) > 1
        for measure in range(len(self.entry["measures"])):
            at = {own["kind"]: n for n, own in enumerate(self.entry["derived"]) if own["measure"] == measure}
            for kind, difference in zip(_TOTALS, (None, *_DIFFERENCES), strict=True):
                if kind in at:
                    name = self.measure_name(measure) * (is_of_several and (kind == "total" or "total" not in at))
                    days = self._days(self.entry["derived"][at[kind]], "start")
                    apart = [
                        self._figure("derived", at[difference], key) if difference in at else ("", None)
                        for key in ("value", "percent")
                    ]
                    rows.append([(name, None), (days, None), self._figure("derived", at[kind], "value"), *apart])
        table = self._table("", ("measure", "period"), ("value", "apart", "percent"), rows)
        if rows and not is_of_several:
            table.sheet.fields[1] = ResultColumn(self.measure_name(0), is_measure=True)
        return table

    def _changes(self, findings: list[int]) -> AnalysisTable:
        fields = ("base", "expected", "value", "difference", "percent")
        rows = [[(self._marked(n), None), *(self._figure("finding", n, field) for field in fields)] for n in findings]
        return self._table("changes", ("segment",), ("before", "expected", "actual", "departure", "percent"), rows)

    def _anomalies(self, findings: list[int]) -> AnalysisTable:
        rows = [
            [
                (self._days(self.entry["findings"][n], "date"), None),
                (self._marked(n), None),
                *(self._figure("finding", n, field) for field in ("value", "expected", "percent", "low", "high")),
            ]
            for n in findings
        ]
        return self._table("anomalies", ("day", "segment"), ("actual", "expected", "percent", "low", "high"), rows)

    def _parts(self) -> AnalysisTable:
        rows = [
            [(self.derived_name(own), None), self._figure("derived", n, "value")]
            for n, own in enumerate(self.entry["derived"])
            if own["kind"] not in (*_TOTALS, *_DIFFERENCES)
        ]
        return self._table("parts", ("part",), ("effect",), rows)

    def _table(
        self, title: str, labels: tuple[str, ...], figures: tuple[str, ...], rows: list[list[_Cell]]
    ) -> AnalysisTable:
        """Without the columns that hold nothing."""
        fields = [ResultColumn(self._say(f"column_{key}"), is_measure=key in figures) for key in (*labels, *figures)]
        kept = [n for n in range(len(fields)) if any(row[n][0] for row in rows)]
        rows = [[row[n] for n in kept] for row in rows]
        places = {(r, c): place for r, row in enumerate(rows) for c, (_, place) in enumerate(row) if place}
        sheet = DisplayTable([fields[n] for n in kept], [tuple(text for text, _ in row) for row in rows], len(rows))
        return AnalysisTable(title and self._say(f"title_{title}"), sheet, places)

    def _figure(self, kind: str, index: int, field: str) -> _Cell:
        own = self.entry["findings" if kind == "finding" else kind][index]
        value, is_signed = own.get(field), field in _SIGNED_FIELDS or (kind == "derived" and own["kind"] not in _TOTALS)
        if field == "percent" and value is not None:
            return f"{value:+z,.1f}%", (kind, index, field)
        return self.number(value, own["measure"], is_signed), (kind, index, field)

    def _marked(self, index: int) -> str:
        finding = self.entry["findings"][index]
        name, kind = self._segment(finding), finding["kind"]
        is_plain = kind in ("changed", "high", "low")
        return name if is_plain else say("with_unit", self.language, name=name, unit=self._say(f"is_{kind}"))

    def _segment(self, finding: Entry) -> str:
        label = to_text(finding["label"]) if finding["segment"] else self._say("whole")
        return " · ".join(filter(None, [self._measure_among_several(finding), label]))

    def _measure_among_several(self, own: Entry) -> str:
        measures = self.entry["measures"]
        return str(measures[own["measure"]]["label"]) if len(measures) > 1 else ""

    def _days(self, own: Entry, first: str) -> str:
        if first not in own:
            return ""
        return format_days(date.fromisoformat(own[first]), date.fromisoformat(own["end"]), self.language)

    def _say(self, key: str) -> str:
        return say(f"shown_{key}", self.language)
