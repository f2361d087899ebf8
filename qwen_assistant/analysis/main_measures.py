"""The measures that "how are we doing?" means, from the catalog."""

from contextlib import suppress

from qwen_assistant.analysis.measure import FilteredMeasure, measure_for
from qwen_assistant.analysis.table_grain import holds_daily_totals
from qwen_assistant.errors import UsageError
from qwen_assistant.language.words import Language
from qwen_assistant.sql.catalog.vocabulary.aliases import has_cue, is_money, revenue_in
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.periods import is_event_table

_MAX_OF_ONE_TABLE = 3


def main_measures(
    where: dict[str, list[str]], database: Database, language: Language, count: int
) -> list[FilteredMeasure]:
    """Revenue first. Raises UsageError if there are measures, but none that takes the filters."""
    found: dict[tuple[str, str], FilteredMeasure] = {}
    names = _by_importance(database)
    for name in names:
        with suppress(UsageError):
            measure = measure_for(name, where, database, language)
            is_a_log_of_events = is_event_table(measure.dated_by[0], database)
            if is_a_log_of_events and sum(table == measure.table for table, _ in found) < _MAX_OF_ONE_TABLE:
                found.setdefault((measure.table, measure.formula.whole.sql().replace('"', "").lower()), measure)
        if len(found) == count:
            break
    if where and names and not found:
        measure_for(names[0], where, database, language)
    return list(found.values())


def _by_importance(database: Database) -> list[str]:
    """Each table's revenue; the metrics; counts of things, and money where there is no revenue; counts of rows."""
    catalog = database.catalog
    ranked: list[tuple[float, str]] = [(1, name) for name in catalog.metrics]
    for name, metric in catalog.metrics.items():
        # A metric that adds up says more of how the business is doing than a mean does.
        ranked += [(0.5, name)] * ("/" not in metric.sql and "avg" not in metric.sql.lower())
    for name, table in catalog.tables.items():
        revenue = revenue_in(name, table)[1]
        amounts = {own: entry for own, entry in table.columns.items() if entry.measure == "sum" or entry.ratio}
        for column, entry in amounts.items():
            is_a_part = is_money(column, entry) and revenue
            if column == revenue or not (is_a_part or has_cue([column, *entry.names], "aside")):
                ranked.append((0 if column == revenue else 2, f"{name}.{column}"))
        is_of_records = has_cue([name, *table.names[:1]], "records") and not holds_daily_totals(name, database)
        if table.date_column and (not amounts or is_of_records):
            ranked.append((3, name))
    return [name for _, name in sorted(ranked, key=lambda own: own[0])]
