"""Describes several rows in a sentence or two: a few rows in full, and many by their extremes and totals."""

import re
from collections.abc import Callable, Iterable

from qwen_assistant.language.messages import join
from qwen_assistant.summary.lines import join_with_and
from qwen_assistant.summary.plain_changes import change_in
from qwen_assistant.summary.plain_series import series_sentences
from qwen_assistant.summary.result_phraser import ResultPhraser

MAX_NAMES = 12
_MAX_WITH_FIGURES = 5
_MAX_TIES = 50
_LEADERS = 3
# A result with more of either is a list of records.
_MAX_LABELS = 2
_MAX_MEASURES = 4


def rows_sentences(words: ResultPhraser) -> list[str]:
    if _are_records(words):
        return [_records(words)]
    if not words.table.title and all(change_in(words, row) for row in range(len(words.table.rows))):
        return [_compared(words)]
    if _names_all(words, _MAX_WITH_FIGURES):
        return [_few(words)]
    return series_sentences(words) or _many(words)


def other_rows(words: ResultPhraser, rows: list[int]) -> str:
    """A sentence for the rows that a draft left out. Empty unless the result is short enough to name every row."""
    if _are_records(words) or not _names_all(words, _MAX_WITH_FIGURES):
        return ""
    return words.say("other_rows", rows=_listed(words, rows, lambda row: _labelled(words, row, None)))


def _are_records(words: ResultPhraser) -> bool:
    return not (0 < len(words.labels) <= _MAX_LABELS and 0 < len(words.measures) <= _MAX_MEASURES)


def _names_all(words: ResultPhraser, limit: int) -> bool:
    return words.table.total_rows <= (_MAX_TIES if words.table.has_ties else limit)


def _listed(words: ResultPhraser, rows: Iterable[int], write: Callable[[int], str]) -> str:
    return join_with_and([write(row) for row in rows], words.language)


def _labelled(words: ResultPhraser, row: int, known: int | None) -> str:
    """A row with its figures. The sentence has named the measure `known` already."""
    figures = [] if known is None else [words.value(row, known)]
    figures += [words.named_value(row, column) for column in words.measures if column != known]
    return words.with_details(words.label(row, words.labels), figures)


def _in_title(words: ResultPhraser) -> int | None:
    named = [column for column in words.measures if words.name(column) in words.table.title]
    return max(named, key=lambda column: len(words.name(column)), default=None)


def _few(words: ResultPhraser) -> str:
    rows, (first, *others) = range(len(words.table.rows)), words.measures
    if words.table.title or others:
        subject = words.table.title or words.say("rows_by", labels=join(map(words.name, words.labels), words.language))
        known = None if others else _in_title(words)
        return words.headed(subject, _listed(words, rows, lambda row: _labelled(words, row, known)))
    items = [words.say("row_of", label=words.label(row, words.labels), value=words.value(row, first)) for row in rows]
    listed = join_with_and(items, words.language, "，")
    return words.dated(words.say("rows_of", name=words.name(first), rows=listed, clause=words.clause(first, listed)))


def _many(words: ResultPhraser) -> list[str]:
    table, column = words.table, _leading_measure(words)
    by = join(map(words.name, words.labels), words.language)
    subject = table.title or words.say("measure_by", name=words.name(column), labels=by)
    known = column if words.name(column) in subject else None

    def listed(rows: list[int]) -> str:
        more = ["…"] * (len(rows) > MAX_NAMES)
        named = [_labelled(words, row, known) for row in rows[: _LEADERS if more else None]]
        return join([*named, *more], words.language) if more else join_with_and(named, words.language)

    ranks = _ranks(words, column) if words.is_ranked(column) and (known is not None or len(words.measures) == 1) else []
    if len(ranks) > 1:
        point = _extremes(words, ranks, listed)
    elif len(ranks) == 1 and len(ranks[0]) == table.total_rows:
        point = words.say("rows_alike", count=words.count, value=words.value(0, column))
    else:
        point = words.say(
            "rows_titled" if table.title else "rows_start", count=words.count, rows=listed(list(range(_LEADERS)))
        )
        point += "" if table.is_limited else words.say("rows_end", rows=listed([len(table.rows) - 1]))
    totals = [(n, total) for n in words.measures if (total := words.total(n))]
    is_plain = known is not None and len(words.measures) == 1
    sums = [total if is_plain else f"{words.name(n)} {total}" for n, total in totals]
    in_all = words.say("rows_total", totals=join_with_and(sums, words.language, "，")) if sums else ""
    return [words.headed(subject, point) + in_all]


def _leading_measure(words: ResultPhraser) -> int:
    """The measure that the title names, or else the one that the rows are sorted by."""

    def is_sorted(column: int) -> bool:
        figures = [n for row in range(len(words.table.rows)) if (n := words.number(row, column)) is not None]
        return len(set(figures)) > 1 and sorted(figures) in (figures, figures[::-1])

    if (column := _in_title(words)) is not None:
        return column
    return next(filter(is_sorted, words.measures), words.measures[0]) if words.measures[1:] else words.measures[0]


def _ranks(words: ResultPhraser, column: int) -> list[list[int]]:
    """The rows grouped by equal figures, from the highest down."""
    figures = ((row, words.number(row, column)) for row in range(len(words.table.rows)))
    known = [(row, figure) for row, figure in figures if figure is not None]
    ranks: dict[object, list[int]] = {}
    for row, figure in sorted(known, key=lambda item: -item[1]):
        ranks.setdefault(figure, []).append(row)
    return list(ranks.values())


def _extremes(words: ResultPhraser, ranks: list[list[int]], listed: Callable[[list[int]], str]) -> str:
    highest, *middle, lowest = ranks
    following: list[int] = []
    for rows in middle:
        if len(highest) + len(following) + len(rows) > _LEADERS:
            break
        following += rows
    return words.say(
        "rows_ranked",
        count=words.count,
        highest=words.say("are" if highest[1:] else "is", rows=listed(highest)),
        following=words.say("rows_following", rows=listed(following)) if following else "",
        lowest=words.say("are" if lowest[1:] else "is", rows=listed(lowest)),
    )


def _compared(words: ResultPhraser) -> str:
    """Each group's two figures and their change, with the long names of the columns left to the subject."""
    now, before, gap, _ = words.measures
    rows, lead = list(range(len(words.table.rows))), ""
    if not _names_all(words, _MAX_WITH_FIGURES):
        if words.is_ranked(gap):
            ranks = _ranks(words, gap)
            rows = list(dict.fromkeys([*ranks[0][:_LEADERS], *ranks[-1][:_LEADERS]]))
        else:
            rows = rows[:_LEADERS]
        lead = words.say("changes_range" if words.is_ranked(gap) else "changes_start", count=words.count)
    items = (
        words.say(
            "row_against",
            label=words.label(row, words.labels),
            now=words.value(row, now),
            before=words.value(row, before),
            change=change_in(words, row),
        )
        for row in rows
    )
    subject = words.say("read_against", first=words.name(now), second=words.name(before))
    return words.headed(subject, lead + ("；" if words.language == "zh" else "; ").join(items))


def _records(words: ResultPhraser) -> str:
    """Describes a list of records: how many there are, and what tells them apart."""
    table, width = words.table, len(words.table.fields)
    is_narrow = width <= _MAX_LABELS or (width == _MAX_LABELS + 1 and table.total_rows <= _MAX_WITH_FIGURES)
    key = 0 if is_narrow else _identifying(words)
    ranked_by = [column for column in range(width) if words.name(column) in table.title][:1]
    details = [column for column in (range(width) if is_narrow else ranked_by) if column != key]

    def write(row: int) -> str:
        if width == 1:
            return words.value(row, key)
        label = words.named_value(row, key) if key in words.measures else words.label(row, [key])
        cells = [words.named_value(row, n) if n in words.measures else words.label(row, [n]) for n in details]
        return words.with_details(label, cells)

    is_whole = _names_all(words, MAX_NAMES)
    names = list(map(write, range(len(table.rows) if is_whole else _MAX_WITH_FIGURES)))
    listed = join_with_and(names if is_narrow else list(dict.fromkeys(names)), words.language)
    if table.title:
        return words.headed(
            table.title, listed if is_whole else words.say("rows_titled", count=words.count, rows=listed)
        )
    kind = "names" if is_narrow else "records"
    return words.dated(
        words.say(f"{kind}_{'all' if is_whole else 'first'}", count=words.count, name=words.name(key), rows=listed)
    )


def _identifying(words: ResultPhraser) -> int:
    """The column that tells most rows apart: a name rather than a code or a date."""

    def merit(column: int) -> tuple[float, bool]:
        cells = [row[column] for row in words.table.rows[:MAX_NAMES]]
        is_a_name = all(isinstance(cell, str) and len(cell) <= 60 and not re.search(r"\d\d", cell) for cell in cells)
        return len({str(cell) for cell in cells if cell is not None}), is_a_name

    return max(words.labels or words.measures, key=merit)
