"""Replies and evidence as HTML, in which whatever came from users, tables or models is escaped."""

import re
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from qwen_assistant.answer.display.characters import drawable
from qwen_assistant.answer.display.marks import EvidenceHighlights
from qwen_assistant.answer.display.sheets import DisplayTable, Entry, heading
from qwen_assistant.answer.display.sources import source_of
from qwen_assistant.answer.passages import Passage
from qwen_assistant.language.calendar import format_day
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language

_FOLDER = Path(__file__).parent
_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    # Not a macro's output, which is a subclass of str that must stay unescaped.
    finalize=lambda value: drawable(value) if type(value) is str else value,
)
_PARTS: Any = _ENVIRONMENT.get_template("parts.html").module
_CITATION = re.compile(r"\[([1-9]\d{0,2})\]")
# The one address that is made a link, since its licence asks for one.
_CREDITED = re.compile(r"(https://open-meteo\.com/?(?:en/terms)?)")

STYLE = (_FOLDER / "parts.css").read_text(encoding="utf-8")


def question(text: str) -> str:
    return str(_PARTS.question(text))


def note(text: str, kind: str = "note") -> str:
    return str(_PARTS.note(text, kind))


def folded(title: str, text: str) -> str:
    return str(_PARTS.folded(title, text))


def credit(text: str) -> str:
    return str(_PARTS.credit([(piece, n % 2) for n, piece in enumerate(_CREDITED.split(text))]))


def cited_in(evidence: Sequence[Entry]) -> list[Passage]:
    """The passages in citation order: `[n]` is the nth."""
    return [Passage(**passage) for entry in evidence for passage in entry.get("passages", ())]


def reply(text: str) -> str:
    """The HTML of a reply that is still being written."""
    return str(_PARTS.reply([text], (), "", (), ())).strip()


def answer(
    content: dict[str, Any], name: str, language: Language, listable: Collection[int] = (), has_evidence: bool = True
) -> str:
    """Each citation opens its passage, and each figure tells its source and lights it, if the evidence is shown.

    `name` sets this reply apart from others on the page. `listable` are the figures that have rows behind them.
    """
    text, passages, end = content["text"], cited_in(content["evidence"]), 0
    pieces: list[object] = []
    numbers = []
    for number, figure in enumerate(content.get("figures", ())):
        if end <= figure["start"] < figure["end"] <= len(text):
            pieces += _cited(text[end : figure["start"]], len(passages))
            end, has_rows = figure["end"], number in listable
            lines = source_of(figure, content, language) + [say("source_has_rows", language)] * has_rows
            pieces.append((number, text[figure["start"] : end], "\n".join(lines), has_rows))
            numbers.append(number)
    pieces += _cited(text[end:], len(passages))
    return str(_PARTS.reply(pieces, passages, f"qa-{name}", content["notices"], numbers * has_evidence)).strip()


def _cited(text: str, passages: int) -> list[str | int]:
    return [
        piece if n % 2 == 0 else int(piece) if int(piece) <= passages else f"[{piece}]"
        for n, piece in enumerate(_CITATION.split(text))
    ]


def _at(marks: EvidenceHighlights | None, index: int, column: int | None = None) -> dict[str, str]:
    return marks.at(index, column) if marks else {}


def passage_list(own: Sequence[Passage], cited: list[Passage], marks: EvidenceHighlights | None = None) -> str:
    numbered = [(cited.index(passage) + 1, passage, _at(marks, n)) for n, passage in enumerate(own)]
    return str(_PARTS.passages(numbered)).strip()


def table(sheet: DisplayTable, language: Language, marks: EvidenceHighlights | None = None) -> str:
    columns = (sheet.shown(position, language) for position in range(len(sheet.fields)))
    headings = [heading(column, language) for column in sheet.fields]
    is_figure = [column.is_measure for column in sheet.fields]
    rows = [
        [(cell, _at(marks, row, n)) for n, cell in enumerate(cells)]
        for row, cells in enumerate(zip(*columns, strict=True))
    ]
    return str(_PARTS.table(headings, rows, is_figure, say("table_scrolls", language))).strip()


def figures(sheet: DisplayTable, language: Language, marks: EvidenceHighlights | None = None) -> str:
    """For a sheet of one row."""
    cells = [(column, sheet.shown(n, language)[0]) for n, column in enumerate(sheet.fields)]
    labels = " · ".join(text for column, text in cells if not column.is_measure)
    cards = [
        (heading(column, language), text, [labels], _at(marks, 0, n))
        for n, (column, text) in enumerate(cells)
        if column.is_measure
    ]
    return str(_PARTS.cards(cards, "figures")).strip()


def forecast_figure(sheet: DisplayTable, language: Language, marks: EvidenceHighlights | None = None) -> str:
    """For a forecast of one day."""
    day, value, low, high, *words = (sheet.shown(n, language)[0] for n in range(len(sheet.fields)))
    lines = [say("card_interval", language, low=low, high=high), " · ".join([day, *words])]
    return str(_PARTS.cards([(heading(sheet.fields[1], language), value, lines, _at(marks, 0, 1))], "figures")).strip()


def weather_days(days: Sequence[Entry], language: Language, marks: EvidenceHighlights | None = None) -> str:
    cards = []
    for n, day in enumerate(days):
        when = date.fromisoformat(day["date"])
        title = format_day(when, language, weekday=True).removeprefix(f"{when.year}年").removesuffix(f" {when.year}")
        now = day.get("temp_now_c")
        degrees = f"{day['temp_min_c']:g} ~ {day['temp_max_c']:g}°C" if now is None else f"{now:g}°C"
        rain = "" if day["rain_mm"] is None else say("card_rain", language, mm=f"{day['rain_mm']:g}")
        kind = say(f"sheet_kind_{day['kind']}", language)
        cards.append((title, degrees, [day["condition"], rain, f"{day['location']} · {kind}"], _at(marks, n)))
    return str(_PARTS.cards(cards, "days")).strip()
