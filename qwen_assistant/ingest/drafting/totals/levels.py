"""Finds semi-additive measures (stock, balances, running totals), and the columns that say what each is of."""

from itertools import combinations, pairwise, product

from qwen_assistant.ingest.drafting.cues import cues, ending, key_stem, table_words
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.drafting.sample import TableSample, is_close
from qwen_assistant.sql.catalog.entries import Sign

_SIGNS: tuple[Sign, ...] = (1, -1)
Flows = dict[str, list[float | None]]

_MAX_LABELS, _MAX_THING_COLUMNS, _MAX_MEASURES = 8, 3, 12
_STEPS_TRIED = 200
# Steps from one row to the next that must bear a running total out: with a name that says so, and without.
_MIN_STEPS, _MIN_UNNAMED_STEPS = 2, 3
_MIN_SHARE = 0.85
# Of the cells of a grid of days and things, the share that a snapshot fills.
_MIN_DENSITY = 0.5


def draft_levels(sample: TableSample) -> None:
    table = sample.table
    time = [table.date_column] if table.date_column in sample.cells else _period_labels(sample)
    if not time or sample.count < 2:
        return
    _take_numbers_for_labels(sample, time)
    labels = [c for c in sample.labels if c not in time and sample.variety([c]) < sample.count]
    labels = sorted(labels, key=lambda column: not sample.is_named(column, "thing"))[:_MAX_LABELS]
    cued = [c for c in labels if sample.is_named(c, "thing") and not sample.is_named(c, "counterparty")]
    named = [column for column in sample.measures if _is_named_a_level(sample, column)]
    choices = list(dict.fromkeys([tuple(cued), (), *((label,) for label in labels), *((*cued, c) for c in labels)]))
    is_newest_first = _is_newest_first(sample, time[0])
    running = _running_totals(sample, named, choices, is_newest_first)
    if running:
        things, is_sure = list(next(iter(running.values()))), True
        # Sorted by product within each warehouse, most steps fit the warehouse alone.
        finer = _snapshot_things(sample, time, labels, cued)
        if finer and set(finer[0]) > set(things) and _running_totals(sample, named, [tuple(finer[0])], is_newest_first):
            things = finer[0]
    elif named and not _are_records(sample) and (found := _snapshot_things(sample, time, labels, cued)):
        things, is_sure = found
    else:
        return
    for column in dict.fromkeys([*running, *named]):
        entry = table.columns[column]
        entry.level, entry.once_per = True, None
        entry.unsure = not (is_sure or (things and sample.is_named(column, "balance")))
        entry.unsure |= sample.is_called(column, "regulars")
    table.levels_of = things
    order = [*time, *_tie_breakers(sample, time, things)]
    table.ordered_by = order if order != [table.date_column] else []
    for column in running if len(order) > len(time) else ():
        table.columns[column].moved_by = None


def _take_numbers_for_labels(sample: TableSample, time: list[str]) -> None:
    """Reclassifies as a label a numeric column that identifies things, such as rooms 101 and 102 read every day."""
    days = sample.variety(time)
    if days < 2 or sample.variety([*time, *sample.labels]) == sample.count:
        return
    for column in [c for c in sample.amounts if kind_by_name(c) is None and len(sample.measures) > 1]:
        if days * sample.variety([column]) == sample.variety([*time, column]) == sample.count > days:
            sample.table.columns[column].measure = None
            sample.measures.remove(column)
            sample.labels.append(column)


def _are_records(sample: TableSample) -> bool:
    """Whether its rows are orders or invoices, each with a balance of its own, which do add up."""
    ids = (c for c in sample.labels if sample.is_named(c, "order") and sample.variety([c]) > sample.count / 2)
    is_of_records = sample.table.counted_by or sample.table_is_named("order") or next(ids, None)
    return bool(is_of_records) and not any(_is_stock(sample, column) for column in sample.measures)


def _is_stock(sample: TableSample, column: str) -> bool:
    return _is_named_a_level(sample, column) and sample.is_named(column, "quantity")


def _period_labels(sample: TableSample) -> list[str]:
    """A year, a month or both, in a table with no date."""
    ends = {column: ending(sample.wordings(column)[-1])[0] for column in sample.labels}
    return [column for period in cues("periods") for column in ends if ends[column] == period][:2]


def _is_named_a_level(sample: TableSample, column: str) -> bool:
    entry = sample.table.columns[column]
    if entry.ratio or entry.unit == "%" or sample.is_named(column, "ratio") or sample.is_named(column, "movement"):
        return False
    is_a_snapshot = any(table_words(sample.name)[-len(cue) :] == cue for cue in cues("snapshot"))
    if is_a_snapshot and sample.is_called(column, "bare_amounts"):
        # A file of movements may be called "stock" too.
        has_direction = any(sample.is_named(label, "direction") for label in sample.labels)
        return not has_direction and min(filter(None, sample.numbers(column)), default=0) >= 0
    is_of_people = sample.is_called(column, "members") or sample.is_called(column, "regulars")
    return is_of_people or sample.is_named(column, "balance") or sample.is_named(column, "level")


def _is_newest_first(sample: TableSample, time: str) -> bool:
    steps = list(pairwise(filter(None, sample.cells[time])))
    return sum(later < earlier for earlier, later in steps) > sum(later > earlier for earlier, later in steps)


def _running_totals(
    sample: TableSample, named: list[str], choices: list[tuple[str, ...]], is_newest_first: bool
) -> dict[str, tuple[str, ...]]:
    """The columns that move from row to row by what others hold, each with the things within which it does."""
    measures = [c for c in dict.fromkeys([*named, *sample.measures]) if not sample.table.columns[c].ratio]
    measures = measures[:_MAX_MEASURES]
    flows = {column: sample.numbers(column) for column in measures if column not in named}
    found: dict[str, tuple[str, ...]] = {}
    for things in choices if flows else ():
        groups = (rows[::-1] if is_newest_first else rows for rows in sample.groups(things).values())
        steps = [step for rows in groups for step in pairwise(rows)][:_STEPS_TRIED]
        for column in (column for column in measures if column not in found):
            values, least = sample.numbers(column), _MIN_STEPS if column in named else _MIN_UNNAMED_STEPS
            pairs = ((later, values[earlier], values[later]) for earlier, later in steps)
            moves = [(row, b - a) for row, a, b in pairs if a is not None and b is not None and a != b]
            others = {name: flow for name, flow in flows.items() if name != column}
            is_varied = column in named or len({abs(change) for _, change in moves}) >= _MIN_UNNAMED_STEPS
            if len(moves) >= least and is_varied and (parts := _moved_by(others, moves)):
                signed = _signed(parts, others, moves)
                # Among small numbers, a few steps fit some two columns by chance.
                if column in named or len(moves) > _MIN_UNNAMED_STEPS + 1 or (signed and len(parts) == 1):
                    found[column] = things
                    sample.table.columns[column].moved_by = signed
    return found


def _moved_by(flows: Flows, moves: list[tuple[int, float]]) -> tuple[str, ...]:
    """One column, or two by their difference, that gives the size of each move in its row."""
    for parts in (*((name,) for name in flows), *combinations(flows, 2)):
        misses = 0
        for row, change in moves:
            sizes = [abs(flows[name][row] or 0) for name in parts]
            misses += not is_close(abs(sizes[0] - sum(sizes[1:])), abs(change))
            if misses > len(moves) * (1 - _MIN_SHARE):
                break
        else:
            return parts
    return ()


def _signed(parts: tuple[str, ...], flows: Flows, moves: list[tuple[int, float]]) -> dict[str, Sign] | None:
    """None where a third column says which way each row goes."""
    for signs in product(_SIGNS, repeat=len(parts)):
        terms = dict(zip(parts, signs, strict=True))
        fits = (
            is_close(sum(sign * (flows[c][row] or 0) for c, sign in terms.items()), change) for row, change in moves
        )
        if sum(fits) >= len(moves) * _MIN_SHARE:
            return terms
    return None


def _snapshot_things(
    sample: TableSample, time: list[str], labels: list[str], cued: list[str]
) -> tuple[list[str], bool] | None:
    """The fewest columns that give one row a day, and whether most days have that row. None if nothing recurs."""
    days = sample.variety(time)
    if days == 1 and not sample.is_whole:
        # The sample ends within the first day.
        labels = [c for c in sample.labels if c not in time and [c] != sample.table.primary_key][:_MAX_LABELS]
        cued = [column for column in labels if sample.is_named(column, "thing")]
    elif days == 1 or any(_names_each_row(sample, column) for column in sample.labels if column not in time):
        return None
    rows = sample.variety([*time, *labels])
    extras = [label for label in labels if label not in cued]
    for size in range(_MAX_THING_COLUMNS + 1):
        keys = ([*cued, *more] for more in combinations(extras, size))
        if fitting := [key for key in keys if sample.variety([*time, *key]) == rows]:
            things = min(fitting, key=sample.variety)
            density = sample.count / (days * sample.variety(things))
            if size and cued and density < _MIN_DENSITY:
                break
            # A thing's name beside its id adds nothing.
            for column in reversed(things.copy()):
                fewer = [other for other in things if other != column]
                things = fewer if fewer and sample.variety(fewer) == sample.variety(things) else things
            # One row a day may be chance, where the rows are of different people.
            parties = [c for c in sample.labels if sample.is_named(c, "party") and sample.variety([c]) > 1]
            if not things and parties:
                return None if sample.variety(parties[:1]) == sample.count else (parties[:1], False)
            return things, density >= _MIN_DENSITY
    return cued, False


def _names_each_row(sample: TableSample, column: str) -> bool:
    """As in a list of products, each with its stock and the day that it was added."""
    is_of_things = sample.is_named(column, "thing") or column == sample.table.name_column
    is_of_things |= [column] == sample.table.primary_key and sample.table_is_named("party")
    return is_of_things and not sample.is_named(column, "counterparty") and sample.variety([column]) == sample.count


def _tie_breakers(sample: TableSample, time: list[str], things: list[str]) -> list[str]:
    """The column that orders rows within a day: a time of day, or else a serial number that rises with the days."""
    columns = sample.table.columns
    clocks = [c for c in sample.cells if c not in time and _is_a_clock(sample, c)]
    if clocks or sample.variety([*time, *things]) == sample.count:
        return clocks[:1]
    for column in sample.labels:
        is_a_serial = columns[column].is_number and key_stem(sample.wordings(column)[-1]) is not None
        if is_a_serial and sample.variety([column]) == sample.count and None not in sample.cells[column]:
            days = [day for _, day in sorted(zip(sample.cells[column], sample.cells[time[0]], strict=True)) if day]
            if days == sorted(days):
                return [column]
    return []


def _is_a_clock(sample: TableSample, column: str) -> bool:
    entry, cells = sample.table.columns[column], [cell for cell in sample.cells[column] if cell is not None]
    is_written = entry.is_text and all(len(cell) in (5, 8) and cell[2] == ":" for cell in cells)
    return bool(cells) and (entry.type == "TIME" or is_written)
