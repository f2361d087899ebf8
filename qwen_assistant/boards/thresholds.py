"""Whether a pin's figures have crossed the limit that its owner set."""

import hashlib
from dataclasses import dataclass
from datetime import date
from decimal import Decimal, InvalidOperation

from qwen_assistant.answer import Answer, TableEvidence, as_decimal
from qwen_assistant.answer.display.sheets import DisplayTable, heading, sheet_of
from qwen_assistant.boards.staleness import stale_tables
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import InvalidInput, join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.store.pins import PinThreshold

_MAX_NAMED_ROWS = 10
_MAX_DIGITS = 24


@dataclass(frozen=True)
class ThresholdCrossing:
    # The same for as long as the same rows are past the same limit in the same period.
    key: str
    # In one line, to stand above its table; and in several, for an alert.
    summary: str
    lines: list[str]


def watched_table(answers: list[Answer]) -> TableEvidence | None:
    """The result that a threshold applies to."""
    return next((item for answer in answers for item in answer.evidence if isinstance(item, TableEvidence)), None)


def read_limit(text: str) -> Decimal:
    """Raises InvalidInput."""
    whole, point, fraction = text.strip().partition(".")
    groups = whole.split(",")
    try:
        # 1,5 may mean one and a half.
        limit = Decimal("".join(groups) + point + fraction) if all(len(g) == 3 for g in groups[1:]) else None
    except InvalidOperation:
        limit = None
    if limit is None or not limit.is_finite() or abs(limit.adjusted()) > _MAX_DIGITS:
        raise InvalidInput("threshold_not_a_number")
    return limit


def check_threshold(threshold: PinThreshold, table: TableEvidence | None, database: Database) -> None:
    """Raises InvalidInput for one that could not be judged."""
    if table is None or not _has_column(threshold, table):
        raise InvalidInput("threshold_no_figure")
    if table.is_limited:
        raise InvalidInput("threshold_too_many_rows", limit=f"{len(table.rows):,}")
    if threshold.direction == "below" and any(end >= database.today for _, end in table.periods):
        raise InvalidInput("threshold_period_running")


def threshold_in_words(threshold: PinThreshold, table: TableEvidence | None, language: Language) -> str:
    name = heading(table.fields[threshold.column], language) if table and _has_column(threshold, table) else "—"
    return say(f"threshold_{threshold.direction}", language, name=name, limit=f"{threshold.limit:,f}")


def crossing_of(
    threshold: PinThreshold, table: TableEvidence, database: Database, language: Language
) -> ThresholdCrossing | None:
    if not _has_column(threshold, table) or (threshold.direction == "below" and not _is_whole(table, database)):
        return None
    sign = 1 if threshold.direction == "above" else -1
    figures = (as_decimal(row[threshold.column]) for row in table.rows)
    rows = [row for row, figure in enumerate(figures) if figure is not None and sign * (figure - threshold.limit) > 0]
    if not rows or (sheet := sheet_of(table.to_dict(), language)) is None:
        return None
    crossed = say("threshold_crossed", language, threshold=threshold_in_words(threshold, table, language))
    named = _rows_in_words(sheet, rows, threshold.column, language)
    summary = say("threshold_summary", language, crossed=crossed, rows=("；" if language == "zh" else "; ").join(named))
    periods = join((format_days(*days, language) for days in table.periods), language)
    dated = [say("period_note", language, periods=periods)] * bool(periods)
    return ThresholdCrossing(_key(threshold, table, rows, database.today), summary, [crossed, *named, *dated])


def _rows_in_words(sheet: DisplayTable, rows: list[int], column: int, language: Language) -> list[str]:
    labels = [sheet.shown(n, language) for n, own in enumerate(sheet.fields) if not own.is_measure]
    figures, lines = sheet.shown(column, language), []
    for row in rows[:_MAX_NAMED_ROWS]:
        name = " · ".join(cells[row] for cells in labels) or sheet.fields[column].name
        lines.append(say("threshold_row", language, name=name, figure=figures[row]))
    more = len(rows) - len(lines)
    return lines + [say("threshold_more_rows", language, count=more)] * bool(more)


def _key(threshold: PinThreshold, table: TableEvidence, rows: list[int], today: date) -> str:
    # "This month so far" ends on another day each day. With no period, as for a stock, a day is the period.
    began = max((start for start, _ in table.periods), default=today)
    labels = [n for n, column in enumerate(table.fields) if not column.is_measure]
    crossed = sorted(str([str(table.rows[row][n]) for n in labels]) for row in rows)
    parts = threshold.column, threshold.direction, str(threshold.limit), crossed
    return f"{began} {hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]}"


def _has_column(threshold: PinThreshold, table: TableEvidence) -> bool:
    return 0 <= threshold.column < len(table.fields) and table.fields[threshold.column].is_measure


def _is_whole(table: TableEvidence, database: Database) -> bool:
    """Whether the period is over and its data is in. A figure that lacks days is low for that reason alone."""
    if not table.periods:
        return True
    end = max(end for _, end in table.periods)
    is_over = end < database.today
    return is_over and not stale_tables(database, database.tables_in(database.parse(table.sql)), end)
