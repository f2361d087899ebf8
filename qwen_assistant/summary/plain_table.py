"""A query's result in sentences."""

import re
from datetime import date
from decimal import Decimal

from qwen_assistant.answer import ResultColumn, Row, TableEvidence, as_decimal
from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language
from qwen_assistant.summary.lines import Line, format_cell, signed
from qwen_assistant.summary.plain_series import series_lines

_MAX_LISTED_ROWS = 12
_MAX_LISTED_COLUMNS = 8
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_HEADER = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*$")
_ROUNDING = Decimal("0.005")


def has_rows(table: TableEvidence) -> bool:
    """SUM over nothing gives one row of NULL."""
    return any(cell is not None for row in table.rows for cell in row)


def period_text(table: TableEvidence, language: Language) -> str:
    return join((format_days(start, end, language) for start, end in table.periods), language)


def table_caveats(table: TableEvidence, text: str, language: Language) -> list[str]:
    """What `text` must still be told about the period and the number of rows."""
    notes = []
    if not _names_periods(text, table, language):
        notes.append(say("period_note", language, periods=period_text(table, language)))
    if table.total_rows > _MAX_LISTED_ROWS and f"{table.total_rows:,}" not in text:
        notes.append(say("row_count", language, total=f"{table.total_rows:,}"))
    return notes + table.notes


def _names_periods(text: str, table: TableEvidence, language: Language) -> bool:
    return all(format_days(*days, language) in text for days in table.periods)


def _name(column: ResultColumn) -> str:
    return one_line(column.name.replace("_", " "), limit=60)


def _cells(row: Row, fields: list[ResultColumn], language: Language) -> list[tuple[ResultColumn, str]]:
    return [(column, format_cell(value, column, language)) for column, value in zip(fields, row, strict=True)]


def table_lines(table: TableEvidence, language: Language) -> list[Line]:
    if not has_rows(table):
        return [Line(say("no_rows", language))]
    labels = sum(not column.is_measure for column in table.fields)
    if table.total_rows == 1 and not table.title and labels <= 1 and labels < len(table.fields):
        return [Line(_figures(table, language), 0)]
    if table.total_rows == len(table.fields) == 1 and not (table.title or table.periods):
        value = format_cell(table.rows[0][0], table.fields[0], language)
        return [Line(say("one_cell", language, name=_name(table.fields[0]), value=value), 0)]
    is_long = table.total_rows > _MAX_LISTED_ROWS
    series = is_long and series_lines(table, _name(table.fields[-1]), period_text(table, language), language)
    return series or _list(table, language)


def _list(table: TableEvidence, language: Language) -> list[Line]:
    listed = table.rows[:_MAX_LISTED_ROWS]
    compared = _compared_rows(table, language)
    lead = table.title or say("result", language)
    if compared:
        now, before = [_name(column) for column in table.fields if column.is_measure][:2]
        lead = say("read_against", language, first=now, second=before)
    if not _names_periods("".join(table.columns), table, language):
        lead += (" ({})", "（{}）")[language == "zh"].format(period_text(table, language))
    lead += "：" if language == "zh" else ":"
    if table.total_rows == 1 and table.title:
        return [Line(lead + " " * (language == "en") + _row(table.rows[0], table.fields, language, table.title), 0)]
    texts = compared or [_row(row, table.fields, language) for row in listed]
    lines = [Line(lead[0].upper() + lead[1:]), *(Line(f"- {text}", n) for n, text in enumerate(texts))]
    if len(listed) < table.total_rows:
        total = say("row_count", language, total=f"{table.total_rows:,}")
        lines.append(Line(total + " " * (language == "en") + say("rows_listed", language, listed=len(listed))))
        lines += _totals(table, language)
    return lines + _change(table, language)


def _compared_rows(table: TableEvidence, language: Language) -> list[str]:
    """Each group's two figures and their change, with the long names of the columns left to the lead."""
    fields, listed = table.fields, table.rows[:_MAX_LISTED_ROWS]
    changes = [_change_in(row, fields, language) for row in listed]
    if table.title or len(fields) != 5 or fields[0].is_measure or not all(changes):
        return []
    cells = (_cells(row, fields, language) for row in listed)
    return [
        say("row_against", language, label=_label(*label), now=now, before=before, change=change)
        for (label, (_, now), (_, before), *_), change in zip(cells, changes, strict=True)
    ]


def _figures(table: TableEvidence, language: Language) -> str:
    """One row as a sentence."""
    cells = _cells(table.rows[0], table.fields, language)
    clauses = []
    for column, value in [cell for cell in cells if cell[0].is_measure][:_MAX_LISTED_COLUMNS]:
        key = "figures_come_to" if _is_plural(column.name) else "figure_was" if table.periods else "figure_is"
        clauses.append(say(key, language, name=_in_a_sentence(column, language), value=value))
    sentence = (_as_compared(table, clauses, language) or join_with_and(clauses, language)) + ".。"[language == "zh"]
    for column, value in (cell for cell in cells if not cell[0].is_measure):
        sentence = say("figures_of", language, label=_label(column, value), figures=sentence)
    if not _names_periods(sentence, table, language):
        one_day = table.periods[0][0] == table.periods[0][1]
        return say("on_day" if one_day else "from_days", language, days=period_text(table, language)) + sentence
    return sentence[0].upper() + sentence[1:]


def _in_a_sentence(column: ResultColumn, language: Language) -> str:
    """A header such as Unit Fee loses its capitals, and its sum is called a total."""
    name, bracket, part = _name(column).partition(" (")
    header = _HEADER.search(name) if language == "en" else None
    if header is None:
        return _name(column)
    is_a_sum = column.additive and header[0] == name and not name.startswith("Total") and not _is_plural(name)
    return "total " * is_a_sum + _CAPITALISED.sub(lambda word: word[0].lower(), name) + bracket + part


def _is_plural(name: str) -> bool:
    return re.search(r"(?<!s)s(?: \(.*\))?$", name) is not None and " of " not in name


def join_with_and(items: list[str], language: Language) -> str:
    if language == "zh" or len(items) == 1:
        return "，".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def _as_compared(table: TableEvidence, clauses: list[str], language: Language) -> str | None:
    """Two figures, where the rest of the row is only how far apart they are, or the first's share of the second."""
    if change := _change_in(table.rows[0], table.fields, language):
        return say("figure_against", language, now=clauses[0], before=clauses[1], change=change)
    share = _share_in(table.rows[0], table.fields)
    return share and say("figure_in_whole", language, part=clauses[0], whole=clauses[1], percent=share)


def _label(column: ResultColumn, value: str) -> str:
    """A bare number does not say what it is, nor a date that it stands for a week."""
    if column.name == say("column_week", "en"):
        return f"{column.name} {value}"
    return f"{_name(column)} {value}" if re.fullmatch(r"-?[\d.]+|true|false", value) else value


def _row(row: Row, fields: list[ResultColumn], language: Language, title: str = "") -> str:
    """`title` is for a row that shares its line, and whose one figure it may have named already."""
    colon, comma = ("：", "，") if language == "zh" else (": ", ", ")
    cells = _cells(row, fields, language)
    label = next((cell for cell in cells if not cell[0].is_measure), None)
    others = [f"{_name(cell[0])} {cell[1]}" for cell in cells if cell is not label]
    if label and len(cells) == 2 and cells[1][0].is_measure and _name(cells[1][0]) in title:
        others = [cells[1][1]]
    details = comma.join(others[:_MAX_LISTED_COLUMNS] + ["…"] * (len(others) > _MAX_LISTED_COLUMNS))
    return (comma if title else colon).join(filter(None, (label and _label(*label), details)))


def _totals(table: TableEvidence, language: Language) -> list[Line]:
    totals = ((table.fields[figure.column], figure.value) for figure in table.derived if figure.kind == "total")
    return [Line(say("column_total", language, name=_name(c), value=format_cell(v, c, language))) for c, v in totals]


def _change(table: TableEvidence, language: Language) -> list[Line]:
    """For two periods: the later against the earlier."""
    label = next((n for n, column in enumerate(table.fields) if not column.is_measure), None)
    if label is None or len(table.rows) != 2 or table.has_ties:
        return []
    whens = [row[label] for row in table.rows]
    if not all(isinstance(when, date) or re.fullmatch(r"(19|20)\d\d(-\d\d){0,2}", str(when)) for when in whens):
        return []
    # Order 2003 is not the year after order 2002.
    if str(whens[0]).isdigit() and not re.search("年|year|yr", table.fields[label].name, re.IGNORECASE):
        return []
    pair = (0, 1) if str(whens[0]) > str(whens[1]) else (1, 0)
    first, second = (format_cell(whens[row], table.fields[label], language) for row in pair)
    return [
        Line(say("change", language, name=_name(table.fields[d.column]), first=first, second=second, percent=percent))
        for d in table.derived
        if d.kind == "change" and d.rows == pair
        for percent in [say("no_change", language) if d.value is None else signed(d.value) + "%"]
    ]


def _change_in(row: Row, fields: list[ResultColumn], language: Language) -> str | None:
    """ "20 more (+25%)", for the figures 100, 80, 20 and 25%."""
    figures = _figures_ending_in_a_rate(row, fields, 4)
    if figures is None:
        return None
    now, before, difference, percent = figures
    if max(abs(now - before - difference), abs(100 * difference / before - percent)) > _ROUNDING:
        return None
    amount = format_cell(abs(difference), [column for column in fields if column.is_measure][2], language)
    key = "figure_rose" if difference > 0 else "figure_fell" if difference else "figure_held"
    return say(key, language, amount=amount, percent=f"{signed(percent)}%")


def _share_in(row: Row, fields: list[ResultColumn]) -> str | None:
    """ "25%", for the figures 20, 80 and 25%."""
    figures = _figures_ending_in_a_rate(row, fields, 3)
    is_a_share = figures is not None and abs(100 * figures[0] / figures[1] - figures[2]) <= _ROUNDING
    return f"{format_number(figures[2])}%" if figures and is_a_share else None


def _figures_ending_in_a_rate(row: Row, fields: list[ResultColumn], count: int) -> list[Decimal] | None:
    cells = [(column, as_decimal(value)) for column, value in zip(fields, row, strict=True) if column.is_measure]
    figures = [figure for _, figure in cells if figure is not None]
    return figures if len(cells) == len(figures) == count and cells[-1][0].unit == "%" and figures[1] > 0 else None
