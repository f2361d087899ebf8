"""The plain rendering: correct sentences for each kind of evidence, written by code."""

import re
from datetime import date
from decimal import Decimal

from qwen_assistant.answer import (
    Charge,
    ChatEvidence,
    DataEvidence,
    Evidence,
    Failure,
    ForecastEvidence,
    Passage,
    PassageEvidence,
    PriceTotal,
    ResultColumn,
    Row,
    TableEvidence,
    WeatherEvidence,
)
from qwen_assistant.errors import one_line
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.words import Language, has_han, language_of
from qwen_assistant.project.project import Project
from qwen_assistant.summary.cells import format_cell
from qwen_assistant.summary.compared import change_in, share_in, signed
from qwen_assistant.summary.lines import Line
from qwen_assistant.summary.plain_forecast import forecast_lines
from qwen_assistant.summary.plain_series import series_lines
from qwen_assistant.summary.plain_weather import weather_lines

MAX_LISTED_ROWS = 12
_MAX_LISTED_COLUMNS = 8
_MAX_QUOTED = 2
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_HEADER = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*$")
_MAX_OFFERED_TABLES = 8


def plain_lines(item: Evidence, language: Language, passages: list[Passage], offer: str = "") -> list[Line]:
    """`offer` is what a greeting says that the project can answer."""
    match item:
        case TableEvidence():
            return _table(item, language)
        case WeatherEvidence():
            return weather_lines(item, language)
        case PassageEvidence():
            return _passages(item, language, passages)
        case ChatEvidence():
            examples = say("try_asking", language, examples=quote(item.examples, language)) if item.examples else ""
            return [Line(say(item.topic, language) + offer + examples)]
        case ForecastEvidence():
            return forecast_lines(item, language)
        case DataEvidence():
            return [Line(item.text)]
        case Failure():
            return [Line(item.reason)]


def has_rows(table: TableEvidence) -> bool:
    """SUM over nothing gives one row of NULL."""
    return any(cell is not None for row in table.rows for cell in row)


def period_text(table: TableEvidence, language: Language) -> str:
    return join((format_days(start, end, language) for start, end in table.periods), language)


def _name(column: ResultColumn) -> str:
    return one_line(column.name.replace("_", " "), limit=60)


def _table(table: TableEvidence, language: Language) -> list[Line]:
    if not has_rows(table):
        return [Line(say("no_rows", language))]
    labels = sum(not column.is_measure for column in table.fields)
    if table.total_rows == 1 and not table.title and labels <= 1 and labels < len(table.fields):
        return [Line(_figures(table, language), 0)]
    if table.total_rows == len(table.fields) == 1 and not (table.title or table.periods):
        value = format_cell(table.rows[0][0], table.fields[0], language)
        return [Line(say("one_cell", language, name=_name(table.fields[0]), value=value), 0)]
    is_long = table.total_rows > MAX_LISTED_ROWS
    series = is_long and series_lines(table, _name(table.fields[-1]), period_text(table, language), language)
    return series or _list(table, language)


def _list(table: TableEvidence, language: Language) -> list[Line]:
    listed = table.rows[:MAX_LISTED_ROWS]
    compared = _compared_rows(table, language)
    lead = table.title or say("result", language)
    if compared:
        now, before = [_name(column) for column in table.fields if column.is_measure][:2]
        lead = say("read_against", language, first=now, second=before)
    if not all(format_days(*days, language) in "".join(table.columns) for days in table.periods):
        lead += (" ({})", "（{}）")[language == "zh"].format(period_text(table, language))
    lead += "：" if language == "zh" else ":"
    if table.total_rows == 1 and table.title:
        return [Line(lead + " " * (language == "en") + _row(table.rows[0], table.fields, language, table.title), 0)]
    texts = compared or [_row(row, table.fields, language) for row in listed]
    lines = [Line(lead[0].upper() + lead[1:]), *(Line(f"- {text}", n) for n, text in enumerate(texts))]
    if len(listed) < table.total_rows:
        counts = (
            say("row_count", language, total=f"{table.total_rows:,}"),
            say("rows_listed", language, listed=len(listed)),
        )
        lines.append(Line((" " * (language == "en")).join(counts)))
        lines += _totals(table, language)
    return lines + _change(table, language)


def _compared_rows(table: TableEvidence, language: Language) -> list[str]:
    """Each group's two figures and their change, with the long names of the columns left to the lead."""
    fields, listed = table.fields, table.rows[:MAX_LISTED_ROWS]
    changes = [change_in(row, fields, language) for row in listed]
    if table.title or len(fields) != 5 or fields[0].is_measure or not all(changes):
        return []
    cells = (
        [format_cell(value, column, language) for column, value in zip(fields, row, strict=True)] for row in listed
    )
    return [
        say("row_against", language, label=_label(fields[0], label), now=now, before=before, change=change)
        for (label, now, before, *_), change in zip(cells, changes, strict=True)
    ]


def _figures(table: TableEvidence, language: Language) -> str:
    """One row as a sentence."""
    cells = [(c, format_cell(value, c, language)) for c, value in zip(table.fields, table.rows[0], strict=True)]
    clauses = []
    for column, value in [cell for cell in cells if cell[0].is_measure][:_MAX_LISTED_COLUMNS]:
        key = "figures_come_to" if _is_plural(column.name) else "figure_was" if table.periods else "figure_is"
        clauses.append(say(key, language, name=_in_a_sentence(column, language), value=value))
    sentence = (_as_compared(table, clauses, language) or _listed(clauses, language)) + ".。"[language == "zh"]
    for column, value in (cell for cell in cells if not cell[0].is_measure):
        sentence = say("figures_of", language, label=_label(column, value), figures=sentence)
    if not all(format_days(*days, language) in sentence for days in table.periods):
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


def _listed(items: list[str], language: Language) -> str:
    if language == "zh" or len(items) == 1:
        return "，".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def _as_compared(table: TableEvidence, clauses: list[str], language: Language) -> str | None:
    """Two figures, where the rest of the row is only how far apart they are, or the first's share of the second."""
    if change := change_in(table.rows[0], table.fields, language):
        return say("figure_against", language, now=clauses[0], before=clauses[1], change=change)
    share = share_in(table.rows[0], table.fields)
    return share and say("figure_in_whole", language, part=clauses[0], whole=clauses[1], percent=share)


def offer_of(project: Project, language: Language) -> str:
    tables, settings = project.reachable_tables, project.settings
    names = [table.name_in(language, name) for name, table in tables.database.catalog.tables.items()] if tables else []
    listed = join([*names[:_MAX_OFFERED_TABLES], *["…"] * (len(names) > _MAX_OFFERED_TABLES)], language)
    held = {
        "offer_tables": names,
        "offer_documents": settings.documents.folder,
        "offer_weather": settings.weather.place,
    }
    things = [say(key, language, names=listed) for key, is_held in held.items() if is_held]
    return say("offer", language, things=(join if language == "zh" else _listed)(things, language)) if things else ""


def _label(column: ResultColumn, value: str) -> str:
    """A bare number does not say what it is, nor a date that it stands for a week."""
    if column.name == say("column_week", "en"):
        return f"{column.name} {value}"
    return f"{_name(column)} {value}" if re.fullmatch(r"-?[\d.]+|true|false", value) else value


def _row(row: Row, fields: list[ResultColumn], language: Language, title: str = "") -> str:
    """`title` is for a row that shares its line, and whose one figure it may have named already."""
    colon, comma = ("：", "，") if language == "zh" else (": ", ", ")
    cells = [(column, format_cell(value, column, language)) for column, value in zip(fields, row, strict=True)]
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


def _passages(item: PassageEvidence, language: Language, passages: list[Passage]) -> list[Line]:
    lines, quoted = [], item.passages[:_MAX_QUOTED]
    if item.total:
        lines = [Line(total_sentence(item.total, language, passages))]
        priced = {charge.passage for charge in item.total.charges if charge.price}
        quoted = [passage for passage in item.passages if passage not in priced]
    for passage in quoted:
        lines.append(Line(_quoted(passage, passages.index(passage) + 1, not lines, language)))
    return lines


def total_sentence(total: PriceTotal, language: Language, passages: list[Passage]) -> str:
    def money(amount: Decimal) -> str:
        symbol = {"美元": "$", "欧元": "€", "英镑": "£"}.get(total.unit) if language == "en" else None
        return format_cell(amount, ResultColumn("", symbol or total.unit, True), language)

    charges = (
        say(
            "charge" if charge.label else "no_charge",
            language,
            label=_charged_for(charge, language),
            count=charge.count,
            price=money(charge.price),
            citation=f"[{passages.index(charge.passage) + 1}]",
        )
        for charge in total.charges
    )
    return say(
        "price_total", language, total=money(total.value), charges=("，" if language == "zh" else ", ").join(charges)
    )


def _charged_for(charge: Charge, language: Language) -> str:
    label = one_line(charge.label, limit=60)
    return f"{charge.payer} ({label})" if language == "en" and charge.payer and has_han(label) else label


def _quoted(passage: Passage, number: int, is_first: bool, language: Language) -> str:
    """The passage's own words: code cannot paraphrase, nor tell whether they are an answer."""
    key = "nearest_passage" if is_first else "further_passage"
    remark = say("in_other_language", language) * (language_of(passage.text) != language)
    text = passage.text.replace("**", "")
    if "\n" in text:
        text = "\n" + re.sub(r"\n[\s|:-]*(?=\n)", "", text)
    lead = say(key, language, place=_place_of(passage, language), remark=remark)
    return f"{lead}{text}{'' if has_han(text[-2:]) else ' '}[{number}]"


def _place_of(passage: Passage, language: Language) -> str:
    """The file, and the page and heading where it has them."""
    place = say("on_page", language, source=passage.source, page=passage.page) if passage.page else passage.source
    return say("under_heading", language, place=place, heading=passage.heading) if passage.heading else place
