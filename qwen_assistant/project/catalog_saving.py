"""Saves an edit of the catalog, once it has been tried in every role."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import yaml
from pydantic import ValidationError
from sqlglot import exp

from qwen_assistant.errors import DatabaseUnreachable, ProjectError, QueryRefused, one_line
from qwen_assistant.files import exclusively, replacing_together
from qwen_assistant.ingest.catalog_edits import edited_text, outline
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.project.catalog_staging import write_catalog
from qwen_assistant.project.metric_check import metric_value
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, Catalog, read_catalog_file
from qwen_assistant.sql.guard.access import UnknownTableOrColumn
from qwen_assistant.sql.tables import DatabaseWithVocabulary

PREVIOUS_FILE = f"{CATALOG_FILE}.previous"
_YEAR = re.compile("year(?!s)|年(?![龄限])", re.IGNORECASE)


def read_catalog(project: Project) -> Catalog:
    """The catalog as written in its file, with no role's limits applied."""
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
        raise InvalidInput("catalog_shared_anchor")
    save_catalog_text(project, edited, based_on=text)


def save_catalog_text(project: Project, text: str, based_on: str) -> None:
    """Validates and saves the text, unless the file no longer equals `based_on`.

    Raises UsageError, and saves nothing.
    """
    _try_in_every_role(project, _parsed(text))
    folder = project.own_folder
    try:
        with exclusively(folder), replacing_together(folder) as staged:
            if read_catalog_text(project) != based_on:
                raise InvalidInput("catalog_changed")
            for name, content in {CATALOG_FILE: text, PREVIOUS_FILE: based_on}.items():
                write_catalog(content, staged / name)
                shutil.copymode(project.catalog_file, staged / name)
    except OSError as error:
        raise InvalidInput("cannot_save_in", folder=folder, cause=error.strerror or error) from None


def _parsed(text: str) -> Catalog:
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, CATALOG_FILE)
        try:
            write_catalog(text, draft)
            return read_catalog_file(draft)
        except ProjectError as error:
            raise _unreadable(error.__context__, str(error).replace(str(draft), CATALOG_FILE)) from None


def _unreadable(cause: BaseException | None, message: str) -> InvalidInput:
    if isinstance(cause, yaml.MarkedYAMLError) and cause.problem_mark:
        return InvalidInput("catalog_bad_yaml", line=cause.problem_mark.line + 1, detail=one_line(cause.problem))
    if isinstance(cause, ValidationError):
        problem = cause.errors()[0]
        kind = {"extra_forbidden": "unknown_key", "missing": "missing_key"}.get(problem["type"], "bad_value")
        key = one_line(".".join(map(str, problem["loc"])))
        return InvalidInput(f"catalog_{kind}", key=key, detail=one_line(problem["msg"]))
    return InvalidInput("catalog_unreadable", detail=message)


def _try_in_every_role(project: Project, catalog: Catalog) -> None:
    for role in project.settings.roles:
        try:
            with project.trying(catalog, role) as database:
                if database:
                    _try(catalog, DatabaseWithVocabulary(database, project.today))
        except DatabaseUnreachable:
            raise
        except UnknownTableOrColumn as error:
            raise InvalidInput("catalog_unknown_name", name=error.name, detail=error) from None
        except (ProjectError, QueryRefused) as error:
            raise InvalidInput("catalog_does_not_fit", detail=error) from None


def _try(catalog: Catalog, tables: DatabaseWithVocabulary) -> None:
    database = tables.database
    for name, table in database.catalog.tables.items():
        dated_by = table.columns[table.date_column] if table.date_column else None
        if dated_by and not (dated_by.is_date or _YEAR.search(" ".join([str(table.date_column), *dated_by.names]))):
            raise InvalidInput("catalog_not_a_date", table=name, column=table.date_column)
        if catalog.tables[name].standing_filter:
            try:
                database.first_rows(exp.select("1").from_(exp.table_(name, quoted=True)).limit(1), 1)
            except QueryRefused as error:
                raise InvalidInput("catalog_bad_filter", table=name, detail=error) from None
    for name in database.catalog.metrics:
        metric_value(name, database)
    tables.verified.try_all(tables.database.first_rows)
