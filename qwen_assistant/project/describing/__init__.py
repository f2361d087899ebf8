"""Has a model draft descriptions, synonyms and metrics, and keeps those that the rows bear out."""

import os
from collections.abc import Callable
from contextlib import closing

from qwen_assistant.errors import UsageError
from qwen_assistant.project.catalog_saving import edit_catalog, read_catalog
from qwen_assistant.project.describing.asking import ask_for_proposals
from qwen_assistant.project.describing.descriptions import checked_descriptions
from qwen_assistant.project.describing.facts import ColumnFacts
from qwen_assistant.project.describing.metrics import checked_metrics
from qwen_assistant.project.describing.outcome import DescribeResult, label_of
from qwen_assistant.project.describing.synonyms import NameConflictChecker
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import Catalog, CatalogEntry, Column, ColumnRef, Metric


def describe_project(project: str | os.PathLike[str], model: str | None = None) -> DescribeResult:
    """Adds to the project's catalog, and overwrites nothing. Raises ModelError, and then changes nothing."""
    with closing(Project(project, model)) as opened:
        return describe_tables(opened)


def describe_tables(project: Project, on_progress: Callable[[float], object] = lambda _: None) -> DescribeResult:
    """Describes the tables that the project's role sees. `on_progress` gets the share of model calls that are done."""
    tables = project.tables
    if tables is None or not tables.database.catalog.tables:
        raise UsageError("This project has no tables to describe.")
    outcome, facts = DescribeResult(), ColumnFacts(tables.database, project.settings.roles.values())
    proposals = ask_for_proposals(project.models_by_job, facts, outcome, on_progress)
    written = read_catalog(project)
    register = NameConflictChecker(tables, written, outcome)
    names = register.checked_synonyms({place: entry.names for place, entry in proposals.entries.items()})
    descriptions = checked_descriptions(proposals.entries, facts, outcome)
    metrics = checked_metrics(proposals.metrics, project, facts, register, outcome)
    if names or descriptions or metrics:
        edit_catalog(project, lambda catalog: _add(catalog, names, descriptions, metrics, outcome))
    return outcome


def _add(
    catalog: Catalog,
    names: dict[ColumnRef, list[str]],
    descriptions: dict[ColumnRef, str],
    metrics: dict[str, Metric],
    outcome: DescribeResult,
) -> None:
    """`catalog` is the file as it is now, with whatever its owner wrote while the model worked."""
    for table, column in (place for place in {**names, **descriptions} if place[0] in catalog.tables):
        entry: CatalogEntry = (
            catalog.tables[table].columns.setdefault(column, Column()) if column else catalog.tables[table]
        )
        label = label_of((table, column))
        if new := [name for name in names.get((table, column), []) if name not in (*entry.names, *entry.synonyms)]:
            entry.synonyms = [*entry.synonyms, *new]
            entry.drafted, outcome.synonyms[label] = True, new
        if (description := descriptions.get((table, column))) and not entry.description:
            entry.description = outcome.descriptions[label] = description
            entry.drafted = True
    for name, metric in metrics.items():
        if name not in catalog.metrics and metric.table in catalog.tables:
            catalog.metrics[name], outcome.metrics[name] = metric, metric.sql
