"""Migrates a catalog of version 1, by inferring from each table's first rows how its measures add up."""

import logging
from contextlib import suppress
from pathlib import Path

from sqlglot import exp

from qwen_assistant.errors import ProjectError, QueryRefused, one_line
from qwen_assistant.files import exclusively, replacing_together
from qwen_assistant.ingest.drafting.measures import measure_by_name
from qwen_assistant.ingest.drafting.sample import MAX_KINDS, TableSample, sample_size, sampled_columns
from qwen_assistant.ingest.drafting.totals import draft_totals
from qwen_assistant.ingest.drafting.totals.adopting import adopt_totals
from qwen_assistant.ingest.servers.draft import in_dialect
from qwen_assistant.project.catalog_staging import stage_backup, stage_edit
from qwen_assistant.sql.catalog.aggregation_rules import rules_in
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, CATALOG_VERSION, Catalog, Table, read_catalog_file
from qwen_assistant.sql.database import Database

log = logging.getLogger(__name__)


def upgraded_catalog(file: Path, catalog: Catalog, database: Database) -> Catalog:
    """Migrates and saves the catalog.

    `database` shows every table. If the file is read-only, the result still holds.
    """
    upgraded = catalog.model_copy(deep=True, update={"version": CATALOG_VERSION})
    for name, entry in upgraded.tables.items():
        try:
            adopt_totals(entry, _drafted(name, database))
        except QueryRefused as error:
            log.warning("How the measures of %s add up is not known: %s", name, one_line(error, limit=160))
            upgraded.version = catalog.version
    is_new = True
    with suppress(OSError, ProjectError):
        is_new = _save(file, catalog, upgraded)
    if is_new and (rules := rules_in(upgraded, catalog)):
        lines = "".join(f"\n  {rule.text()}" for rule in rules)
        log.warning("Totals now follow what was found in the rows. You can change each in %s:%s", CATALOG_FILE, lines)
    # A table that could not be read is tried again by the next process.
    return upgraded.model_copy(update={"version": CATALOG_VERSION})


def _drafted(name: str, database: Database) -> Table:
    table, source = database.catalog.tables[name].model_copy(deep=True), exp.table_(name, quoted=True)
    for column, entry in table.columns.items():
        # As a draft would have it, so that an owner's `measure: sum` on stock can be told from a drafted one.
        if entry.is_number and not (entry.references or entry.values or table.primary_key == [column]):
            entry.measure = measure_by_name(column, entry) or entry.measure

    def distinct(column: str) -> list[object]:
        if database.engine.is_live:
            return []
        query = exp.select(exp.column(column, quoted=True)).from_(source).distinct().limit(MAX_KINDS + 1)
        return [value for (value,) in database.first_rows(query, MAX_KINDS + 1).rows]

    columns = [exp.column(column, quoted=True) for column in sampled_columns(table) or table.columns]
    query = exp.select(*columns).from_(source).limit(sample_size(table))
    draft_totals(TableSample(name, table, database.first_rows(query, sample_size(table)).rows, distinct))
    for column, entry in table.columns.items():
        if entry.ratio and not database.catalog.tables[name].columns[column].ratio:
            entry.ratio = in_dialect(entry.ratio, database.dialect)
    return table


def _save(file: Path, before: Catalog, after: Catalog) -> bool:
    """Saves the migrated catalog. False if another process did so first."""
    with exclusively(file.parent), replacing_together(file.parent) as staged:
        if read_catalog_file(file) != before or after == before:
            return False
        stage_edit(file, file.read_bytes(), before, after, staged)
        if rules_in(after, before):
            stage_backup(file, staged)
    return True
