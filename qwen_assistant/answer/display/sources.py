"""Where a figure came from, in words. It reads only the cells that it names, so a long result costs nothing."""

from decimal import Decimal
from typing import Any

from qwen_assistant.answer.cells import to_text
from qwen_assistant.answer.display.analysis_tables import AnalysisView
from qwen_assistant.answer.display.sheets import Entry, heading, sheet_of
from qwen_assistant.answer.passages import Passage
from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_MAX_CELLS, _MAX_LABELS = 4, 3
_MAX_CHARACTERS = 200
# More digits than these in a float are the noise of its arithmetic.
_FLOAT_DIGITS = 14


def source_of(figure: dict[str, Any], answer: dict[str, Any], language: Language) -> list[str]:
    """A line for its sum, if code worked it out, and one for each of its first cells."""
    cells, lines = figure["cells"], []
    if expression := figure.get("expression"):
        lines.append(say("worked_out", language, sum=one_line(expression, limit=_MAX_CHARACTERS)))
    lines += [place_of(cell, answer, language) for cell in cells[:_MAX_CELLS]]
    if len(cells) > _MAX_CELLS:
        lines.append(say("source_more", language, count=f"{len(cells) - _MAX_CELLS:,}"))
    return list(dict.fromkeys(lines))


def place_of(cell: dict[str, Any], answer: dict[str, Any], language: Language) -> str:
    try:
        return one_line(_place(cell, answer["evidence"][cell["evidence"]], language), limit=2 * _MAX_CHARACTERS)
    except LookupError:
        # A kind of cell that has no words of its own.
        return say("source_evidence", language)


def _place(cell: dict[str, Any], entry: Entry, language: Language) -> str:
    field = cell.get("field")
    if "passage" in cell:
        return say("source_passage", language, citation=Passage(**entry["passages"][cell["passage"]]).citation)
    if "note" in cell:
        return str(entry["notes"][cell["note"]])
    if "findings" in entry and cell.keys() & {"finding", "derived"}:
        return _in_analysis(cell, AnalysisView(entry, language))
    if "derived" in cell:
        return _derived(entry, entry["derived"][cell["derived"]], field or "value", language)
    if "day" in cell:
        day = entry["days"][cell["day"]]
        names = [day["date"], day.get("location") or entry.get("measure"), say(f"source_field_{field}", language)]
        return _valued(names, day[field], language)
    if "row" in cell:
        row, column = cell["row"], cell["column"]
        label = _row_label(entry, row, language, but=column)
        names = [label, _heading(entry, column, language)]
        return _valued(names, entry["rows"][row][column], language, entry["fields"][column]["is_measure"])
    if field == "total_rows":
        return say("source_total_rows", language, value=f"{entry['total_rows']:,}")
    if "data" in entry:
        return say("source_tool", language, tool=entry["tool"])
    return say(f"source_field_{field}", language)


def _in_analysis(cell: dict[str, Any], view: AnalysisView) -> str:
    field, language, is_a_finding = cell.get("field", "value"), view.language, "finding" in cell
    own = view.entry["findings"][cell["finding"]] if is_a_finding else view.entry["derived"][cell["derived"]]
    name = view.finding_name(own) if is_a_finding else view.derived_name(own)
    what = say(f"shown_field_{field}", language) if is_a_finding or field != "value" else ""
    measure = view.measure_name(own["measure"]) if len(view.entry["measures"]) == 1 and field != "percent" else ""
    return _valued([measure, name, what], own[field], language)


def _derived(entry: Entry, derived: Entry, field: str, language: Language) -> str:
    if "expression" in derived:
        return say("worked_out", language, sum=f"{derived['expression']} = {derived['value']}")
    what = say(f"source_kind_{derived['kind']}" if field == "value" else f"source_field_{field}", language)
    labels = [_row_label(entry, row, language) for row in derived.get("rows", ())]
    if len(labels) == 2:
        labels = [say("source_against", language, first=labels[0], second=labels[1])]
    if "start" in derived:
        labels = [f"{derived['start']} ~ {derived['end']}"]
    name = derived.get("column") or derived.get("location") or entry.get("measure")
    return _valued([*labels, name, what], derived[field], language)


def _row_label(entry: Entry, row: int, language: Language, but: int | None = None) -> str:
    sheet = sheet_of(entry | {"rows": [entry["rows"][row]]}, language)
    labels = [n for n, column in enumerate(sheet.fields) if not column.is_measure and n != but] if sheet else []
    if sheet and labels:
        return " · ".join(one_line(sheet.shown(n, language)[0], limit=60) for n in labels[:_MAX_LABELS])
    return say("source_row", language, n=row + 1) if entry["total_rows"] > 1 else ""


def _heading(entry: Entry, column: int, language: Language) -> str:
    sheet = sheet_of(entry | {"rows": []}, language)
    return heading(sheet.fields[column], language) if sheet else ""


def _valued(names: list[Any], value: Any, language: Language, is_amount: bool = True) -> str:
    exact = to_text(float(f"{value:.{_FLOAT_DIGITS}g}") if isinstance(value, float) else value)
    whole, _, fraction = exact.partition(".")
    if (whole.removeprefix("-") + fraction).isdecimal() and is_amount:
        exact = format(Decimal(whole + "." + fraction.rstrip("0")), ",f")
    return say("source_value", language, place=" · ".join(filter(None, names)), value=exact)
