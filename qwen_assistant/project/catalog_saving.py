"""Saves an edit of the catalog, once it has been tried in every role."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from qwen_assistant.errors import DatabaseUnreachable, ProjectError, QueryRefused, UsageError, one_line
from qwen_assistant.files import exclusively, replacing_together
from qwen_assistant.ingest.catalog_edits import edited_text, outline
from qwen_assistant.project.catalog_staging import write_catalog
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.meanings import CATALOG_FILE, Catalog, read_catalog_file
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.tables import Tables

PREVIOUS_FILE = f"{CATALOG_FILE}.previous"
_YEAR = re.compile("year(?!s)|年(?![龄限])", re.IGNORECASE)


def read_catalog(project: Project) -> Catalog:
    """As its file has it, with no role's limits."""
    return read_catalog_file(project.catalog_file)


def read_catalog_text(project: Project) -> str:
    return project.catalog_file.read_bytes().decode("utf-8-sig", "replace")


def edit_catalog(project: Project, edit: Callable[[Catalog], object]) -> None:
    """`edit` changes the catalog in place. The file keeps its comments. Raises UsageError, and then saves nothing."""
    text, before = read_catalog_text(project), read_catalog(project)
    after = before.model_copy(deep=True)
    edit(after)
    edited = edited_text(text, before, after)
    if outline(_parsed(edited)) != outline(after):
        raise UsageError(f"That entry shares a YAML anchor with another. Edit the text of {CATALOG_FILE} instead.")
    save_catalog_text(project, edited, based_on=text)


def save_catalog_text(project: Project, text: str, based_on: str) -> None:
    """Raises UsageError, and then saves nothing."""
    _try_in_every_role(project, _parsed(text))
    folder = project.own_folder
    try:
        with exclusively(folder), replacing_together(folder) as staged:
            if read_catalog_text(project) != based_on:
                raise UsageError(f"{CATALOG_FILE} has been changed since you opened it. Copy your edit, and reload it.")
            for name, content in {CATALOG_FILE: text, PREVIOUS_FILE: based_on}.items():
                write_catalog(content, staged / name)
                shutil.copymode(project.catalog_file, staged / name)
    except OSError as error:
        raise UsageError(f"The catalog cannot be saved in {folder}: {error.strerror or error}.") from None


def _parsed(text: str) -> Catalog:
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, CATALOG_FILE)
        try:
            write_catalog(text, draft)
            return read_catalog_file(draft)
        except ProjectError as error:
            raise UsageError(str(error).replace(str(draft), CATALOG_FILE)) from None


def _try_in_every_role(project: Project, catalog: Catalog) -> None:
    for role in project.settings.roles:
        try:
            with project.trying(catalog, role) as database:
                if database:
                    _try(catalog, Tables(database, project.today))
        except DatabaseUnreachable:
            raise
        except (ProjectError, QueryRefused) as error:
            raise UsageError(str(error)) from None


def _try(catalog: Catalog, tables: Tables) -> None:
    database = tables.database
    for name, table in database.catalog.tables.items():
        dated_by = table.columns[table.date_column] if table.date_column else None
        if dated_by and not (dated_by.is_date or _YEAR.search(" ".join([str(table.date_column), *dated_by.names]))):
            raise UsageError(f"The date_column of {name}, '{table.date_column}', is no date and has no date_format.")
        if catalog.tables[name].standing_filter:
            database.first_rows(exp.select("1").from_(exp.table_(name, quoted=True)).limit(1), 1)
    for name in database.catalog.metrics:
        metric_value(name, database)
    tables.verified.try_all(tables.database.first_rows)


def metric_value(name: str, database: Database) -> object:
    """Over all the rows that the role sees. Raises UsageError."""
    try:
        formula = sqlglot.parse_one(database.catalog.metrics[name].sql, dialect=database.dialect)
        if not formula.find(exp.AggFunc) or formula.find(exp.Window, exp.Alias):
            raise UsageError(f"The metric '{name}' must be one figure over many rows, such as sum(a) / count(*).")
        query = exp.select(formula).from_(exp.table_(database.catalog.metrics[name].table, quoted=True))
        return database.first_rows(database.parse(query.sql(database.dialect)), 1).rows[0][0]
    except (QueryRefused, SqlglotError) as error:
        raise UsageError(f"The metric '{name}' does not run: {one_line(error, limit=200)}") from None
