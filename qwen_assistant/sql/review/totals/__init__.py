"""Checks a query's aggregates against the catalog's rules on how measures add up, and against the rows."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from qwen_assistant.language.words import Language
from qwen_assistant.sql.database import Database
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.sql.review.totals.empty_values import keep_empty_values
from qwen_assistant.sql.review.totals.fan_out import fan_out_findings
from qwen_assistant.sql.review.totals.joins import spell_out_using
from qwen_assistant.sql.review.totals.left_out import kept_void_doubts, leave_out_void_rows
from qwen_assistant.sql.review.totals.levels import level_findings
from qwen_assistant.sql.review.totals.mixing import mixing_findings
from qwen_assistant.sql.review.totals.order_labels import fill_order_labels
from qwen_assistant.sql.review.totals.order_lines import order_line_findings
from qwen_assistant.sql.review.totals.percent_columns import mend_percentages
from qwen_assistant.sql.review.totals.ratios import ratio_findings
from qwen_assistant.sql.review.totals.scope import SelectUnderReview
from qwen_assistant.sql.review.totals.total_rows import leave_out_total_rows, total_row_findings
from qwen_assistant.sql.review.totals.unmatched import keep_unmatched_rows

_CHECKS = (fan_out_findings, order_line_findings, ratio_findings, mixing_findings, total_row_findings, kept_void_doubts)


@dataclass(frozen=True)
class AggregateReviewResult:
    query: exp.Query
    findings: list[ReviewFinding]
    # For the trace, and for the user.
    mends: list[str]
    notes: list[str]


def checked_totals(
    query: exp.Query, database: Database, language: Language, all_rows: bool = False
) -> AggregateReviewResult:
    """Mends a copy of the query where there is one fix, and finds what is still wrong with it."""
    query = query.copy()
    mends = [keep_unmatched_rows, keep_empty_values, leave_out_total_rows, mend_percentages]
    scopes = _scopes(query, database, language)
    # Trino lets no table's name stand before a column of USING, as it must in a probe.
    for scope in scopes if database.dialect == "trino" else ():
        spell_out_using(scope.select, database)
    for mend in mends if all_rows else [*mends, leave_out_void_rows]:
        for scope in scopes:
            mend(scope)
    findings = [finding for scope in scopes for finding in (*scope.findings, *_findings_in(scope))]
    # Last, since the checks would take its window for the writer's.
    for scope in scopes:
        fill_order_labels(scope)
    made, notes = ([line for scope in scopes for line in getattr(scope, kind)] for kind in ("mends", "notes"))
    return AggregateReviewResult(query, findings, list(dict.fromkeys(made)), list(dict.fromkeys(notes)))


def total_findings(query: exp.Query, database: Database, language: Language) -> list[ReviewFinding]:
    """The findings on a query's totals, without mending it."""
    return [finding for scope in _scopes(query, database, language) for finding in _findings_in(scope)]


def _scopes(query: exp.Query, database: Database, language: Language) -> list[SelectUnderReview]:
    """Every SELECT, innermost first, so that an outer one sees the mends made inside it."""
    return [SelectUnderReview(select, database, language) for select in reversed(list(query.find_all(exp.Select)))]


def _findings_in(scope: SelectUnderReview) -> list[ReviewFinding]:
    checks = (*_CHECKS, level_findings, _hidden_key_doubts) if scope.totals else (level_findings,)
    return [finding for check in checks for finding in check(scope)]


def _hidden_key_doubts(scope: SelectUnderReview) -> Iterator[ReviewFinding]:
    arguments = (total.argument for total in scope.totals if total.kind in ("sum", "avg"))
    for found, _ in (pair for argument in arguments for pair in scope.measures_in(argument)):
        if found.column in scope.database.unchecked[str(found.origin.table)]:
            advice = f"This role cannot see all that a total of {found.column} must be checked by."
            yield from scope.if_shown(lambda: True, "unchecked", False, advice, name=scope.label_of(found))
