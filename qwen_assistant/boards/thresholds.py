"""Whether a pin's figures have crossed the limit that its owner set."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal, InvalidOperation

from qwen_assistant.answer import Answer, TableEvidence, as_decimal
from qwen_assistant.answer.display.sheets import heading, sheet_of
from qwen_assistant.boards.staleness import stale_tables
from qwen_assistant.language.calendar import format_days
from qwen_assistant.language.messages import InvalidInput, join, say
from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.store.pins import Threshold

_MAX_NAMED_ROWS = 10
_MAX_DIGITS = 24


@dataclass(frozen=True)
class Crossing:
    # The same for as long as the same rows are past the same limit in the same period.
    key: str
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


def check_threshold(threshold: Threshold, table: TableEvidence | None, database: Database) -> None:
    """Raises InvalidInput for one that could not be judged."""
    if table is None or not _has_column(threshold, table):
        raise InvalidInput("threshold_no_figure")
    if table.is_limited:
        raise InvalidInput("threshold_too_many_rows", limit=f"{len(table.rows):,}")
    if threshold.direction == "below" and any(end >= database.today for _, end in table.periods):
        raise InvalidInput("threshold_period_running")


def threshold_in_words(threshold: Threshold, table: TableEvidence | None, language: Language) -> str:
    name = heading(table.fields[threshold.column], language) if table and _has_column(threshold, table) else "—"
    return say(f"threshold_{threshold.direction}", language, name=name, limit=f"{threshold.limit:,f}")


def crossing_of(threshold: Threshold, table: TableEvidence, database: Database, language: Language) -> Crossing | None:
    if not _has_column(threshold, table) or (threshold.direction == "below" and not _is_whole(table, database)):
        return None
    sign = 1 if threshold.direction == "above" else -1
    figures = (as_decimal(row[threshold.column]) for row in table.rows)
    rows = [row for row, figure in enumerate(figures) if figure is not None and sign * (figure - threshold.limit) > 0]
    if not rows or (sheet := sheet_of(table.to_dict(), language)) is None:
        return None
    labels = [sheet.shown(n, language) for n, column in enumerate(sheet.fields) if not column.is_measure]
    names, shown = (
        [" · ".join(column[row] for column in labels) for row in rows],
        sheet.shown(threshold.column, language),
    )
    lines = [say("threshold_crossed", language, threshold=threshold_in_words(threshold, table, language))]
    for name, row in list(zip(names, rows, strict=True))[:_MAX_NAMED_ROWS]:
        lines.append(
            say("threshold_row", language, name=name or sheet.fields[threshold.column].name, figure=shown[row])
        )
    if len(rows) > _MAX_NAMED_ROWS:
        lines.append(say("threshold_more_rows", language, count=len(rows) - _MAX_NAMED_ROWS))
    if table.periods:
        periods = join((format_days(*days, language) for days in table.periods), language)
        lines.append(say("period_note", language, periods=periods))
    # "This month so far" ends on another day each day. With no period, as for a stock, a day is the period.
    began = max((start for start, _ in table.periods), default=database.today)
    crossed = sorted(
        repr([cell for cell, own in zip(table.rows[row], table.fields, strict=True) if not own.is_measure])
        for row in rows
    )
    digest = hashlib.sha256(ascii((threshold, crossed)).encode()).hexdigest()[:16]
    return Crossing(f"{began} {digest}", lines)


def _has_column(threshold: Threshold, table: TableEvidence) -> bool:
    return 0 <= threshold.column < len(table.fields) and table.fields[threshold.column].is_measure


def _is_whole(table: TableEvidence, database: Database) -> bool:
    """A figure that lacks some of its days is low for that reason alone."""
    if not table.periods:
        return True
    end = max(end for _, end in table.periods)
    is_over = end <= database.today - timedelta(1)
    return is_over and not stale_tables(database, database.tables_in(database.parse(table.sql)), end)
