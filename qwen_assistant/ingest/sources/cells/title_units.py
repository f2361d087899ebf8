"""A report's title may say what its money is counted in: 单位：万元, or (£000)."""

import re
from dataclasses import replace

from qwen_assistant.ingest.drafting.comments import read_header, unit_in
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.sources.cells.column import Heading, Reading
from qwen_assistant.ingest.sources.cells.header import Header
from qwen_assistant.language.units import CURRENCIES, unit_named
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue

_SCALED_MONEY = re.compile(
    r"(?i)[$£€¥] ?(?:['’]?000s?|[km]|mn|bn)(?![\w,.])|(?:千|百万)元|(?<=\bin )(?:thousands|millions)(?: of \w+)?"
)
_NOT_MONEY = re.compile(
    r"(?i)[率比%]|单价|[数量]$|\b(?:rate|ratio|share|percent|price|count|qty|quantity|units|hours)\b"
)
# A column of a period or of totals holds whatever the report is about.
_PERIOD = re.compile(r"(?i)(?:.*\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|.{1,2}[月季]|[合总小累]计)\w*")


def title_unit(header: Header) -> str | None:
    scaled = (found[0] for found in map(_SCALED_MONEY.search, header.titles) if found)
    return next(scaled, None) or next(filter(None, map(unit_in, header.titles)), None)


def with_title_unit(header: Header, readings: list[Reading], notes: list[str]) -> list[Reading]:
    """Gives it to the columns of money that name no unit themselves. Adds to `notes`."""
    if (unit := title_unit(header)) is None:
        return readings
    known = unit_named(unit)
    is_money = known.dimension in CURRENCIES if known else any(map(_SCALED_MONEY.search, header.titles))
    chosen = {h.position: h.name for h in header.headings if is_money and _is_bare_money(h, readings[h.position])}
    given = f"It is given to {', '.join(chosen.values())}. " if chosen else ""
    notes.append(f"The title gives the unit {unit}. {given}Set `unit` in catalog.yaml for the columns it is meant for.")
    return [replace(reading, unit=unit) if n in chosen else reading for n, reading in enumerate(readings)]


def _is_bare_money(heading: Heading, reading: Reading) -> bool:
    name = heading.name
    if not reading.is_number or reading.unit or read_header(name)[1] or unit_in(heading.comment):
        return False
    is_money = has_cue([name], "money") or has_cue([name], "not revenue") or "租" in name or _PERIOD.fullmatch(name)
    return bool(is_money) and kind_by_name(name) not in ("key", "label") and not _NOT_MONEY.search(name)
