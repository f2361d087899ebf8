"""Checks claims about rank and direction, which can be false even when every figure is right or none is given."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, pairwise, permutations, product

from qwen_assistant.language.numbers import to_integer
from qwen_assistant.language.words import Span
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.attribution import LabelMention, lists_of
from qwen_assistant.summary.check.sentence_references import SentenceReferences
from qwen_assistant.summary.figures.facts import TOTAL, NumericFact

_WORDS = ("first", "second", "third", "fourth", "fifth")
# In place of a rank, for "one of the highest": anywhere in that half.
_SOME = 0
# A figure for each row.
_Values = dict[int, Decimal]


def false_claims(reading: SentenceReferences, question: str) -> Iterator[str]:
    """Yields the words that the rows contradict. The sentence's numbers must have been looked up first."""
    text, grid = reading.sentence.text, reading.grid
    for span, place, from_top in _rank_claims(reading):
        subjects = _subjects(span, reading) if len(grid.rows) > 1 else []
        is_false = subjects and not any(_holds_place(rows, place, from_top, span, reading) for rows in subjects)
        is_alone = (
            all(len(set(grid.values(column).values())) == 1 for column in grid.measures)
            and grid.measures
            and grid.is_table
            and from_top is not None
        )
        is_false = is_false or (place == 1 and from_top is not None and _is_another_period(span, from_top, reading))
        if is_false or (is_alone and place == 1 and _ends_of(span, reading, question) == {not from_top}):
            yield text[slice(*span)]
    if len(grid.rows) > 1:
        for mention, place in _listed_places(reading):
            if not any(_holds_place(mention.targets, place, end, mention.span, reading) for end in (None, False)):
                yield f"{place}. {text[slice(*mention.span)]}"
    yield from _false_comparisons(reading)
    yield from _false_moves(reading)


def _is_another_period(span: Span, from_top: bool, reading: SentenceReferences) -> bool:
    """For a single row with a column for each period: whether the one that is called the highest is not."""
    grid, clause = reading.grid, reading.sentence.clause_at(span)
    named = {column for mention in reading.in_clause(reading.periods, clause) for column in mention.targets}
    values = {column: fact.value for column in grid.columns_in_time if (fact := grid.numbers_at.get((0, column)))}
    if len(grid.rows) > 1 or named.isdisjoint(values) or cues.OF_A_CHANGE.search(reading.wording, *clause):
        return False
    end = (max if from_top else min)(values.values())
    return len(values) == len(grid.measures) and all(values.get(column) != end for column in named)


def _ends_of(span: Span, reading: SentenceReferences, question: str) -> set[bool]:
    """Of a single row, only its column's name or the question tells at which end it is. True is the top."""

    def ends(text: str) -> set[bool]:
        return {top for pattern, top in ((cues.HIGHEST, True), (cues.LOWEST, False)) if pattern.search(text)}

    facts = _facts_in((span[1], reading.sentence.clause_at(span)[1]), reading)
    return ends(facts[0].hint.lower() if facts else "") or ends(question)


def _listed_places(reading: SentenceReferences) -> Iterator[tuple[LabelMention, int]]:
    """Names that a ranking's list number, or their order after 依次, gives a place."""
    sentence = reading.sentence
    for column in reading.grid.names if reading.grid.measures else ():
        mentions = [mention for mention in reading.labels.get(column, []) if len(mention.targets) == 1]
        if mentions and sentence.list_number and re.fullmatch(r" *█+(?: *[-–:(].*|\W*)", sentence.gaps, re.DOTALL):
            yield mentions[0], sentence.list_number
        for run in lists_of(mentions, sentence):
            is_in_order = re.search(r"(?:依次|in order)\W?[是为:]? ?$", sentence.gaps[: run[0].span[0]])
            if is_in_order and len(run) == len(reading.grid.rows):
                yield from ((mention, place) for place, mention in enumerate(run, 1))


def _rank_claims(reading: SentenceReferences) -> Iterator[tuple[Span, int, bool | None]]:
    """Yields each claim of a rank: its span, the rank, and whether it counts from the top (None: either end)."""
    grid = reading.grid
    for match in cues.ORDINAL.finditer(reading.wording) if grid.is_table else ():
        if not cues.EACH_IN_TURN.search(reading.wording, max(0, match.start() - 4), match.end() + 1):
            written = match["han"] or match["digit"] or match["nth"]
            place = to_integer(written) if written else _WORDS.index(match["word"] or "first") + 1
            from_bottom = match["bottom"] or re.search("倒数|[低少小短]$", match[0]) or cues.LOWEST.search(match[0])
            yield match.span(), 2 if match["runner_up"] else place, False if from_bottom else None
    wording = cues.ORDINAL.sub(lambda match: " " * len(match[0]), reading.wording)
    column_names = " ".join(field.name.lower() for field in grid.fields)
    for pattern, from_top in zip(
        (cues.HIGHEST, cues.LOWEST) if grid.is_table else cues.WARMEST_AND_COLDEST, (True, False), strict=True
    ):
        for match in pattern.finditer(wording):
            clause = wording[slice(*reading.sentence.clause_at(match.span()))]
            is_of_several = cues.SOME_OF_THE_TOP.search(clause) or re.match(
                r"的[两三四五\d]", reading.sentence.text[match.end() :]
            )
            if match[0] not in column_names:
                yield match.span(), _SOME if is_of_several else 1, from_top


def _facts_in(clause: Span, reading: SentenceReferences) -> list[NumericFact]:
    return [fact for span, own in reading.stated.items() if clause[0] <= span[0] < clause[1] for fact in own[:1]]


def _subjects(span: Span, reading: SentenceReferences) -> list[frozenset[int]]:
    """The rows that a rank can be claimed for: the nearest names in its clause, or the row of the figure after it."""
    start, end = reading.sentence.clause_at(span)
    here, earlier = [], []
    for mentions in reading.labels.values():
        runs = lists_of([m for m in mentions if m.targets != reading.grid.all_rows], reading.sentence)
        runs = [run for run in runs if not run[0].is_object or run[0].span[0] - span[1] in (0, 1)]
        own = [run for run in runs if run[-1].span[1] > start and run[0].span[0] < end]
        here += sorted(own, key=lambda run: max(span[0] - run[-1].span[1], run[0].span[0] - span[1]))[:1]
        earlier += [run for run in runs if run[-1].span[1] <= start][-1:]
    after = [fact for fact in _facts_in((span[1], end), reading)[:1] if fact.kind == "cell"]
    is_brief = end - start <= span[1] - span[0] + 12 and not cues.PART_BREAK.search(
        reading.sentence.gaps[start - 1 : start]
    )
    groups = [frozenset().union(*(m.targets for m in run)) for run in here or earlier * (is_brief and not after)]
    named = frozenset.intersection(*groups) if groups else frozenset()
    if not (named or _facts_in((start, end), reading)) and (
        lead := cues.LEADS_TO_FIGURE.match(reading.sentence.gaps, end)
    ):
        after = [fact for fact in _facts_in((lead.end(), lead.end() + 1), reading) if fact.kind == "cell"]
    return [rows for rows in (named, frozenset(fact.places[0][0] for fact in after)) if rows]


def _measures(reading: SentenceReferences, clause: Span) -> list[_Values]:
    """The series of figures, by row, that a claim in this clause could be ranking."""
    grid = reading.grid
    if not grid.is_table and any(cue.search(reading.wording, *clause) for cue in cues.WARMEST_AND_COLDEST):
        kind = "rain_mm" if re.search("雨.{0,3}最|wettest|driest", reading.wording[slice(*clause)]) else "temp_m"
        return [grid.values(column) for column in grid.measures if grid.fields[column].name.startswith(kind)]
    if not cues.OF_A_CHANGE.search(reading.wording, *clause) or cues.TO_AN_END.search(reading.wording, *clause):
        named = {c for mention in reading.in_clause(reading.columns, clause) for c in mention.targets}
        if any(fact.kind == "computed" for fact in _facts_in(clause, reading)):
            return []  # It may be ranked by that sum, which the other rows lack.
        stated = {fact.places[0][1] for fact in _facts_in(clause, reading) if fact.kind == "cell"} & set(grid.measures)
        return [grid.values(column) for column in named | stated or grid.measures]
    changes = [grid.values(column) for column in grid.measures if grid.is_a_rise(column)]
    unordered = [] if changes or any(map(grid.is_a_fall, grid.measures)) else grid.measures[:4]
    for pair in list(combinations(grid.columns_in_time, 2)) or permutations(unordered, 2):
        base, now = map(grid.values, pair)
        changes += _changes({row: (now[row], base[row]) for row in now if row in base})
    for own in map(grid.values, grid.measures):
        changes += _changes({b: (own[b], own[a]) for a, b in pairwise(grid.rows_in_time) if a in own and b in own})
    # "The biggest fall" is the lowest change, unless it is a fall that is stored.
    sign = -1 if cues.OF_A_FALL.search(reading.wording, *clause) else 1
    falls = [grid.values(c) for c in grid.measures if grid.is_a_fall(c)] or [
        grid.values(c) for c in grid.measures if not changes
    ]
    return [{row: sign * value for row, value in own.items()} for own in changes] + falls


def _changes(pairs: dict[int, tuple[Decimal, Decimal]]) -> list[_Values]:
    ratios = {row: now / base - 1 for row, (now, base) in pairs.items() if base}
    return [{row: now - base for row, (now, base) in pairs.items()}, ratios] if pairs else []


def _holds_place(
    rows: frozenset[int], place: int, from_top: bool | None, span: Span, reading: SentenceReferences
) -> bool:
    """Whether one of `rows` has that rank: among all rows, or among those with its label (a shop's best month)."""
    grid = reading.grid
    is_among_some = cues.AMONG_SOME.search(reading.sentence.gaps)
    is_last = place == 1 and cues.ORDINAL.match(reading.sentence.gaps, span[0]) and len(grid.rows) - 1 in rows
    if (place - 1 in rows if from_top is None else is_last) or (is_among_some and from_top is None):
        return True
    place = _SOME if is_among_some else place
    groups = [grid.all_rows, *(m.targets for m in (*reading.mentions, *reading.carried) if m.targets > rows)]
    groups += [frozenset(own) for names in grid.names.values() for own in names.values() if own > rows]
    measures = [values for values in _measures(reading, reading.sentence.clause_at(span)) if rows & set(values)]
    for values in measures:
        sign = -1 if from_top is False else 1
        for group, row in product(groups, rows & set(values)):
            rivals = [sign * (values[other] - values[row]) for other in group if other in values]
            ahead, level = sum(gap > 0 for gap in rivals), rivals.count(Decimal(0))
            if ahead < place <= ahead + level or (
                place == _SOME and (ahead <= len(rivals) / 2 or len(rivals) < 6 or grid.table.is_excerpt)
            ):
                return True
    return not measures


def _false_comparisons(reading: SentenceReferences) -> Iterator[str]:
    """Yields false claims such as "A is ahead of B", about two rows or two periods' columns."""
    grid, wording = reading.grid, reading.wording
    for mentions in (*reading.labels.values(), reading.periods):
        for position, other in enumerate(mentions):
            earlier = [m for m in reading.carried if mentions is not reading.periods and len(reading.topic) == 1]
            subject = next((m for m in reversed([*earlier, *mentions[:position]]) if not m.is_object), None)
            direction, clause = reading.direction(other.span), reading.sentence.clause_at(other.span)
            if (
                not (other.is_object and subject and direction)
                or subject.targets & other.targets
                or cues.DENIAL.search(wording, *clause)
            ):
                continue
            measures = _measures(reading, clause)
            if mentions is reading.periods:
                rows = {row for m in reading.in_clause(reading.mentions, clause) for row in m.targets} or grid.all_rows
                measures = [{c: f.value for c in grid.measures if (f := grid.numbers_at.get((r, c)))} for r in rows]
            elif cues.OF_A_CHANGE.search(wording, *clause):
                measures += map(grid.values, grid.measures)
            pairs = list(product(subject.targets, other.targets))
            gaps = [own[a] - own[b] for own in measures for a, b in pairs if a in own and b in own]
            # In a ranking from the lowest up, the lower is ahead.
            gaps += [Decimal(b - a) for a, b in pairs if gaps and cues.OF_PLACES.search(wording, *clause)]
            if gaps and not any(gap * direction > 0 for gap in gaps):
                yield reading.sentence.text[subject.span[0] : clause[1]]


def _false_moves(reading: SentenceReferences) -> Iterator[str]:
    """Yields false trends: "rose" for what fell, and "from 60 to 50" for what went from 50 to 60."""
    grid, sentence = reading.grid, reading.sentence
    for (start, (first, *others)), (end, (second, *more)) in pairwise(reading.stated.items()):
        is_a_move = cues.FROM_TO.fullmatch(sentence.between(start, end)) and cues.FROM_THERE.search(
            sentence.gaps[: start[0]]
        )
        if (
            is_a_move
            and first.kind == second.kind in ("cell", "total")
            and not cues.EXPLICIT_RANGE.search(sentence.gaps)
        ):
            clause = sentence.clause_at(start)
            trend = bool(cues.ROSE.search(reading.wording, *clause)) - bool(cues.FELL.search(reading.wording, *clause))
            is_backwards = grid.is_table and not (others or more) and grid.is_later(first.places[0], second.places[0])
            if is_backwards or trend * (second.value - first.value) < 0:
                yield sentence.text[start[0] : end[1]]
    for pattern, sign in ((cues.ROSE, 1), (cues.FELL, -1)) if grid.is_table else ():
        for match in pattern.finditer(reading.wording):
            clause = sentence.clause_at(match.span())
            moves = [] if cues.DENIAL.search(reading.wording, *clause) else _moves(clause, reading)
            if moves and not any(sign * move > 0 for move in moves):
                yield match[0]


def _moves(clause: Span, reading: SentenceReferences) -> list[Decimal]:
    """Every change over time that the clause can mean."""
    grid, facts = reading.grid, _facts_in(clause, reading)
    if any(fact.kind in ("difference", "change", "computed") for fact in facts):
        return []
    named = {row for mention in reading.in_clause(reading.mentions, clause) for row in mention.targets}
    rows = named | {fact.places[0][0] for fact in facts if fact.places} or {*grid.all_rows, TOTAL}
    series, at = grid.rows_in_time, grid.numbers_at
    looks_ahead = cues.SINCE.search(reading.wording, *clause)
    steps = [(a, b) for a, b in pairwise(series) if b in rows]
    steps += [(a, b) for a in rows & set(series) for b in series[series.index(a) + 1 :] if looks_ahead]
    steps += combinations([row for row in series if row in rows][:: max(1, len(rows) - 2)], 2)
    pairs = [((a, column), (b, column)) for a, b in steps for column in grid.measures]
    pairs += [((row, a), (row, b)) for row in rows for a, b in combinations(grid.columns_in_time, 2)]
    rises = [c for c in grid.measures if grid.is_a_rise(c)]
    stored = [at[row, column].value for row in rows for column in rises if (row, column) in at]
    return stored + [at[b].value - at[a].value for a, b in pairs if a in at and b in at]
