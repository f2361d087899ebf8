"""Shows replies and evidence in a terminal. Users' text is never read as markup or as control codes."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from qwen_assistant.answer import (
    AnalysisEvidence,
    Answer,
    Event,
    ForecastEvidence,
    PassageEvidence,
    Row,
    TableEvidence,
    ToolFailure,
    WeatherEvidence,
    as_decimal,
    passages_of,
    to_text,
)
from qwen_assistant.answer.display.analysis_tables import AnalysisView
from qwen_assistant.answer.display.sheets import DisplayTable
from qwen_assistant.answer.display.sources import source_of
from qwen_assistant.answer.display.traces import trace_text
from qwen_assistant.errors import one_line
from qwen_assistant.language.words import language_of

_MAX_TABLE_ROWS = 20
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def print_json(content: object) -> None:
    print(json.dumps(content, ensure_ascii=False, allow_nan=False))


def print_reply(events: Iterable[Event], as_json: bool) -> Answer:
    """Prints the reply as it streams in; or, as JSON, the whole answer at the end."""
    for event in events:
        if event.type == "text" and not as_json:
            print(printable(event.text), end="", flush=True)
        elif event.type == "evidence" and isinstance(event.evidence, TableEvidence) and _is_watched() and not as_json:
            _print_rows(event.evidence)
            print(flush=True)
        elif event.type == "done":
            answer = event.answer
    if as_json:
        print_json(answer.to_dict())
    else:
        print(flush=True)
    print_notes(answer.notices)
    return answer


def print_evidence(answer: Answer, with_sql: bool) -> None:
    passages = passages_of(answer.evidence)
    for item in answer.evidence:
        if isinstance(item, TableEvidence):
            if not _is_watched():
                print()
                _print_rows(item)
            if with_sql:
                print_sql(item)
        elif isinstance(item, AnalysisEvidence):
            _print_analysis(AnalysisView(item.to_dict(), language_of(answer.question)))
            if with_sql:
                print_analysis_sql(item, answer)
        elif isinstance(item, PassageEvidence):
            print()
            for passage in item.passages:
                print(printable(f"[{passages.index(passage) + 1}] {passage.citation}"))
        elif isinstance(item, ForecastEvidence) and with_sql:
            print(f"\n-- history\n{printable(item.sql)}")
        elif isinstance(item, WeatherEvidence) and item.credits:
            print("", *item.credits, sep="\n")


def _print_analysis(view: AnalysisView) -> None:
    for table in view.tables():
        fields = table.sheet.fields
        print(f"\n{table.title}" if table.title else "")
        _print_texts([field.name for field in fields], table.sheet.rows, [field.is_measure for field in fields])


def print_analysis_sql(analysis: AnalysisEvidence, answer: Answer) -> None:
    for name, sql in AnalysisView(analysis.to_dict(), language_of(answer.question)).queries():
        print(printable(f"\n-- {one_line(name)}\n{sql}"))


def _is_watched() -> bool:
    """Whether output goes to a terminal, where the table shows before the reply. A pipe gets the reply first."""
    return sys.stdout.isatty()


def _print_rows(table: TableEvidence) -> None:
    language = language_of("".join(table.columns))
    sheet = DisplayTable(table.fields, table.rows[:_MAX_TABLE_ROWS], table.total_rows)
    columns = (sheet.shown(position, language) for position in range(len(table.fields)))
    _print_texts(
        [field.name for field in table.fields],
        list(zip(*columns, strict=True)),
        _are_numeric(table.columns, sheet.rows),
    )
    if table.total_rows > _MAX_TABLE_ROWS:
        print(f"({_MAX_TABLE_ROWS} of {table.total_rows:,} rows)")


def print_figures(answer: Answer) -> None:
    """Lists the reply's figures, numbered from 1, each with its source."""
    content, language = answer.to_dict(), language_of(answer.question)
    for number, figure in enumerate(content["figures"], 1):
        source = "\n    ".join(source_of(figure, content, language))
        print(printable(f"{number}. {answer.text[figure['start'] : figure['end']]}  {source}"))


def print_follow_ups(answer: Answer) -> None:
    offers = [f"/{number} {offer.label}" for number, offer in enumerate(answer.follow_ups, 1)]
    sys.stdout.flush()
    print_notes(["", "   ".join(offers)] if offers else [])


def print_trace(answer: Answer) -> bool:
    """Prints the answer's traces, and returns whether it had any."""
    traces = [
        item.to_dict()["trace"]
        for item in answer.evidence
        if isinstance(item, TableEvidence | ToolFailure) and item.trace
    ]
    for trace in traces:
        print("", printable(trace_text(trace)), sep="\n")
    return bool(traces)


def print_sql(table: TableEvidence) -> None:
    print(f"-- {table.method}\n{printable(table.sql)}")


def print_table(columns: Sequence[str], rows: Sequence[Row]) -> None:
    """Prints rows as a table, with no rounding."""
    _print_texts(columns, [tuple(map(to_text, row)) for row in rows], _are_numeric(columns, rows))


def _are_numeric(columns: Sequence[str], rows: Sequence[Row]) -> list[bool]:
    return [any(as_decimal(row[position]) is not None for row in rows) for position in range(len(columns))]


def _print_texts(columns: Sequence[str], rows: Sequence[Sequence[str]], are_numeric: list[bool]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, is_numeric in zip(columns, are_numeric, strict=True):
        # Folded, never cut: a number with its last digits missing is a wrong number.
        table.add_column(Text(printable(name)), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(text)) for text in row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def print_notes(notes: list[str]) -> None:
    for note in notes:
        print(printable(note), file=sys.stderr)
