"""A report's title may say what its money is counted in: 单位：万元, or (£000)."""

import re
from dataclasses import replace

from qwen_assistant.ingest.drafting.comments import read_header, unit_in
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, ColumnHeading
from qwen_assistant.ingest.sources.cells.header import TableHeader
from qwen_assistant.language.units import CURRENCIES, unit_named
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_SCALED_MONEY = re.compile(
    r"(?i)[$£€¥] ?(?:['’]?000s?|[km]|mn|bn)(?![\w,.])|(?:千|百万)元|(?<=\bin )(?:thousands|millions)(?: of \w+)?"
)
_NOT_MONEY = re.compile(
    r"(?i)[率比%]|单价|[数量]$|人次|客流|\b(?:rate|ratio|share|percent|price|count|qty|quantity|units|hours|headcount|orders|customers)\b"
)
# A column of a period or of totals holds whatever the report is about.
_PERIOD = re.compile(r"(?i)(?:.*\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|.{1,2}[月季]|[合总小累]计)\w*")


def title_unit(header: TableHeader) -> str | None:
    scaled = (found[0] for found in map(_SCALED_MONEY.search, header.titles) if found)
    return next(scaled, None) or next(filter(None, map(unit_in, header.titles)), None)


def title_unit_is_money(header: TableHeader) -> bool:
    known = unit_named(title_unit(header))
    return known.dimension in CURRENCIES if known else any(map(_SCALED_MONEY.search, header.titles))


def with_title_unit(
    header: TableHeader, readings: list[ColumnConversion], notes: list[str], measures: set[int]
) -> list[ColumnConversion]:
    """Gives it to the columns of money that name no unit themselves. Adds to `notes`.

    `measures` are the positions of the columns that hold whatever the report is about.
    """
    if (unit := title_unit(header)) is None:
        return readings
    bare = [h for h in header.headings if _is_bare(h, readings[h.position])]
    if title_unit_is_money(header):
        chosen = {h.position: h.name for h in bare if _is_money(h.name, h.position in measures)}
    else:
        chosen = {h.position: h.name for h in bare if measures == {h.position}}
    given = f"It is given to {', '.join(chosen.values())}. " if chosen else ""
    notes.append(f"The title gives the unit {unit}. {given}Set `unit` in catalog.yaml for the columns it is meant for.")
    return [replace(reading, unit=unit) if n in chosen else reading for n, reading in enumerate(readings)]


def _is_bare(heading: ColumnHeading, reading: ColumnConversion) -> bool:
    return reading.is_number and not (reading.unit or read_header(heading.name)[1] or unit_in(heading.comment))


def _is_money(name: str, is_measure: bool) -> bool:
    is_named_so = has_cue([name], "money") or has_cue([name], "not revenue") or "租" in name or _PERIOD.fullmatch(name)
    is_other = kind_by_name(name) in ("key", "label") or _NOT_MONEY.search(name)
    return bool(is_measure or is_named_so) and not is_other
