"""A query's result in sentences. Front ends show its rows, so the sentences give its point."""

from qwen_assistant.answer import TableEvidence
from qwen_assistant.language.words import Language
from qwen_assistant.summary.lines import TemplateReplyLine, join_with_and, linked_notes
from qwen_assistant.summary.plain_changes import change_in, changes_between_periods, share_in
from qwen_assistant.summary.plain_rows import MAX_NAMES, other_rows, rows_sentences
from qwen_assistant.summary.result_phraser import ResultPhraser


def has_rows(table: TableEvidence) -> bool:
    """Whether any cell has a value. A SUM over no rows gives one row of NULL, which does not count."""
    return any(cell is not None for row in table.rows for cell in row)


def table_caveats(table: TableEvidence, text: str, language: Language) -> list[str]:
    """The notes to add after `text`, with the period and the number of rows if it has not given them."""
    words, notes = ResultPhraser(table, language), []
    if not words.names_periods(text):
        notes.append(words.say("period_note", periods=words.period))
    if table.total_rows > MAX_NAMES and f"{table.total_rows:,}" not in text:
        notes.append(words.say("row_count", total=words.count))
    return notes + linked_notes(table.notes)


def table_lines(table: TableEvidence, language: Language) -> list[TemplateReplyLine]:
    words = ResultPhraser(table, language)
    if not has_rows(table):
        return [TemplateReplyLine(words.say("no_rows"))]
    if table.total_rows > 1:
        return [TemplateReplyLine(text) for text in (*rows_sentences(words), *changes_between_periods(words))]
    is_figures = words.measures and len(words.labels) <= 1 and not table.title
    return [TemplateReplyLine(_figures(words) if is_figures else _record(words), 0)]


def table_left_to_say(table: TableEvidence, given: set[int], language: Language) -> list[TemplateReplyLine]:
    """What to add to a draft that stated the rows in `given`: the rest of a short result or a tie, else a summary."""
    left = [row for row in range(len(table.rows)) if row not in given]
    if not left:
        return []
    others = other_rows(ResultPhraser(table, language), left) if given else ""
    return [TemplateReplyLine(others)] if others else table_lines(table, language)


def _figures(words: ResultPhraser) -> str:
    clauses = [words.clause(column, words.value(0, column)) for column in words.measures]
    if change := change_in(words, 0):
        text = words.say("figure_against", now=clauses[0], before=clauses[1], change=change)
    elif share := share_in(words, 0):
        text = words.say("figure_in_whole", part=clauses[0], whole=clauses[1], percent=share)
    else:
        text = join_with_and(clauses, words.language, "，")
    if words.labels:
        text = words.say("figures_of", label=words.label(0, words.labels), figures=text)
    return words.dated(text)


def _record(words: ResultPhraser) -> str:
    """Describes a single row in full, since any of its columns may be the one that was asked for."""
    title, columns = words.table.title, range(len(words.table.fields))
    if len(columns) == 1:
        return words.headed(title or words.say("the_name", name=words.name(0)), words.value(0, 0))
    if not title or len(words.labels) > 2:
        cells = [words.named_value(0, column) for column in columns]
    else:
        label = words.labels[:1]
        is_named = len(columns) == 2 and bool(words.measures) and words.name(words.measures[0]) in title
        write = words.value if is_named and label else words.named_value
        cells = [words.label(0, label)] * len(label) + [write(0, column) for column in columns if column not in label]
    return words.headed(title or words.say("one_record"), words.commas(cells))
