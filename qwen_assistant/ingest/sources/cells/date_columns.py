"""Reads a column as dates, if every one of its values is one."""

import re
from dataclasses import dataclass, replace
from typing import get_args

from qwen_assistant.ingest.description import SourceError, literal
from qwen_assistant.ingest.drafting.cues import spelled_words
from qwen_assistant.ingest.options import DateOrder
from qwen_assistant.ingest.sources.cells.column import ColumnConversion, TextColumn
from qwen_assistant.ingest.sources.cells.dates import OFFSET, SERIAL, ZONED, format_of
from qwen_assistant.ingest.sources.cells.grid import STORED, CellGrid, shown

ZONED_NOTE = "Its times have offsets from UTC. Their days and hours are counted in the project's time zone."
_DATE_NAME = re.compile(r"(?:^| )(?:\w*date|datetime|day|birthday|dob|at|on|日 期|日)$|^date of")
_NOT_A_DATE_NAME = re.compile(r"per |[每均人工] 日|update$|candidate$|mandate$")
_FIRST = {"dmy": "day", "mdy": "month", "ymd": "year"}
_EIGHT_DIGITS = re.compile(r"(?:19|20)\d{6}")
_VERSION_LIKE = re.compile(r"\d\d?([-.])\d\d?\1\d\d")


@dataclass(frozen=True)
class _DateInterpretation:
    order: DateOrder
    sql: str
    has_times: bool


def names_a_day(name: str) -> bool:
    words = " ".join(spelled_words(name))
    return bool(_DATE_NAME.search(words)) and not _NOT_A_DATE_NAME.search(words)


def as_dates(
    column: TextColumn, grid: CellGrid, asked: DateOrder | None, earlier: DateOrder | None
) -> ColumnConversion | None:
    """`earlier` is the order of the table's earlier files. It counts only where the values leave the order open."""
    examples = [spelling.example for spelling in column.spellings]
    written = [text for text in examples if not SERIAL.fullmatch(text)]
    if not may_be_dates(column, written, asked):
        return None
    ways = _ways_that_fit(column, written, grid)
    if not ways:
        return None
    way = _the_one_way(column, grid, ways, asked or earlier)
    notes = []
    if len(ways) > 1 and not asked and way.order == earlier:
        notes.append(f"Its dates are read {_FIRST[way.order]} first, as in the table's earlier files.")
    if serial := next(filter(SERIAL.fullmatch, examples), None):
        notes.append(f"Numbers such as {shown(serial)} are read as spreadsheet dates, days since {grid.epoch}.")
    if "%y" in way.sql:
        notes.append("Years of two digits are read as 1969 to 2068.")
    data_type = "TIMESTAMP" if way.has_times else "DATE"
    is_proof = len(ways) == 1 and any(format_of(text, "dmy") != format_of(text, "mdy") for text in written)
    value = column.unless_missing(f"CAST({way.sql} AS {data_type})")
    return ColumnConversion(value, data_type, notes=tuple(notes), date_order=way.order if is_proof else None)


def as_zoned_times(
    column: TextColumn, grid: CellGrid, asked: DateOrder | None, earlier: DateOrder | None
) -> ColumnConversion | None:
    """Reads a column as TIMESTAMPTZ, only if every time has its offset from UTC."""
    if not column.spellings or not all(re.match(ZONED, spelling.example) for spelling in column.spellings):
        return None
    if (local := as_dates(column.cut_to(ZONED), grid, asked, earlier)) is None:
        return None
    # Read from the end alone, which is far quicker than matching the whole time again.
    offset = f"regexp_extract({column.cell}, {literal(OFFSET + '$')}, ['sign', 'hours', 'minutes'])"
    minutes = f"CAST('0' || {offset}.hours AS INT) * 60 + CAST('0' || {offset}.minutes AS INT)"
    in_utc = f"CAST({local.sql} AS TIMESTAMP) - to_minutes(if({offset}.sign = '-', -1, 1) * ({minutes}))"
    return replace(
        local, sql=f"make_timestamptz(epoch_us({in_utc}))", type="TIMESTAMPTZ", notes=(*local.notes, ZONED_NOTE)
    )


def may_be_dates(column: TextColumn, written: list[str], asked: DateOrder | None) -> bool:
    """Five-digit numbers, and the likes of 1.2.10, are dates only under a name that says so."""
    if not column.spellings or (written and all(map(_EIGHT_DIGITS.fullmatch, written))):
        return False
    if not written:
        return names_a_day(column.name)
    is_doubtful = all(map(_VERSION_LIKE.fullmatch, written))
    return not is_doubtful or bool(asked) or names_a_day(column.name) or column.kind == "time"


def _ways_that_fit(column: TextColumn, written: list[str], grid: CellGrid) -> list[_DateInterpretation]:
    ways = []
    tried = set()
    for order in get_args(DateOrder):
        formats = {"%Y%m%d" if _EIGHT_DIGITS.fullmatch(text) else format_of(text, order) for text in written}
        if None in formats:
            continue
        moment = _moment_sql(column, sorted(filter(None, formats), key=lambda f: ("%y" not in f, f)), written, grid)
        if moment not in tried:
            tried.add(moment)
            # %Y takes two digits as well, for a year of the first century.
            fits, has_times = column.over_values(
                f"bool_and(coalesce(year({moment}) >= 1000 OR {column.cell} LIKE '0001%', false))",
                f"bool_or(CAST({moment} AS TIME) <> TIME '00:00')",
            )
            ways += [_DateInterpretation(order, moment, has_times)] if fits else []
    return ways


def _moment_sql(column: TextColumn, formats: list[str], written: list[str], grid: CellGrid) -> str:
    text = f"replace(replace({column.cell}, '上午', 'AM'), '下午', 'PM')" if "%p" in "".join(formats) else column.cell
    parsed = f"try_strptime({text}, [{', '.join(map(literal, formats))}])" if formats else "NULL"
    if len(written) == len(column.spellings):
        return parsed
    days = f"TRY_CAST(rtrim({column.cell}, {literal(STORED)}) AS DOUBLE)"
    counted = f"TIMESTAMP '{grid.epoch}' + to_seconds(round({days} * 86400))"
    return f"CASE WHEN regexp_full_match({column.cell}, {literal(SERIAL.pattern)}) THEN {counted} ELSE {parsed} END"


def _the_one_way(
    column: TextColumn, grid: CellGrid, ways: list[_DateInterpretation], asked: DateOrder | None
) -> _DateInterpretation:
    if chosen := next((way for way in ways if way.order == asked or len(ways) == 1), None):
        return chosen
    differs = " OR ".join(f"{ways[0].sql} <> {way.sql}" for way in ways[1:])
    (doubtful,) = column.over_values(f"min({column.cell}) FILTER ({differs})")
    if doubtful is None:
        return ways[0]
    raise SourceError(
        f"{grid.label}: nothing in '{column.name}' tells the day from the month in {shown(doubtful)}. "
        f"Say which comes first, with {' or '.join(f'--date-order {way.order}' for way in ways)}."
    )
