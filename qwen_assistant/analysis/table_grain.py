"""Tells a table of daily totals, whose rows are not worth counting, from a table of records."""

from datetime import timedelta

from sqlglot import exp

from qwen_assistant.errors import QueryRefused
from qwen_assistant.sql.catalog import stored_dates
from qwen_assistant.sql.database import Database

_DAYS_TRIED = 28


def holds_daily_totals(name: str, database: Database) -> bool:
    """Whether it has amounts and no id, and of late has had just one row for each day and set of labels."""
    table = database.catalog.tables[name]
    labels = [key for key, own in table.columns.items() if not (own.measure or own.ratio) and key != table.date_column]
    if not table.date_column or table.counted_by or not any(own.measure == "sum" for own in table.columns.values()):
        return False
    if (held := database.days.covered(name)) is None:
        return False
    last_day = min(held[1], database.today)
    dated, entry = exp.column(table.date_column, quoted=True), table.columns[table.date_column]
    rows = exp.select("count(*)").from_(exp.table_(name, quoted=True))
    rows = rows.where(stored_dates.within(dated, entry, last_day - timedelta(_DAYS_TRIED - 1), last_day))
    groups = rows.group_by(stored_dates.as_day(dated.copy(), entry), *(exp.column(key, quoted=True) for key in labels))
    try:
        repeats = database.first_rows(groups.having("count(*) > 1").limit(1), 1).rows
    except QueryRefused:
        return False
    return not repeats and not any(
        database.is_unique(name, key) and not database.has_nulls(name, key) for key in labels
    )
