"""Finds the statuses and flags of cancelled, void, fully refunded and test rows."""

from sqlglot import exp

from qwen_assistant.answer import to_text
from qwen_assistant.ingest.drafting.cues import cues, mentions, words_of
from qwen_assistant.ingest.drafting.sample import MAX_KINDS, TableSample, sample_size, sampled_columns
from qwen_assistant.sql.catalog.vocabulary.terms import NO, YES
from qwen_assistant.sql.catalog.void_rows import kind_of_flag, kind_of_status
from qwen_assistant.sql.database import Database

_MAX_LABELS = 60
_MAX_NEW_ROWS = 100


def draft_left_out(sample: TableSample) -> None:
    for column in sample.labels[:_MAX_LABELS]:
        if void := _void_values(sample, column):
            sample.table.columns[column].left_out = void


def learn_left_out(database: Database, name: str) -> None:
    """Adds to a server's table, in memory, the void statuses that have appeared since its catalog was drafted."""
    table = database.catalog.tables[name]
    for column, entry in table.columns.items():
        is_a_status = any(mentions(words_of(wording), "status") for wording in (*entry.names, column))
        if not (entry.is_text and (entry.left_out or (entry.left_out is None and is_a_status))):
            continue
        values, known = database.present_values(name, column, MAX_KINDS + 1), [*(entry.left_out or []), *entry.kept]
        new = [v for v in values if v not in known and (kind_of_status(v) or words_of(v) in cues("failures"))]
        if not new:
            continue
        # The draft's exemptions hold here too, and some of them look at the rows that have the new values.
        cells = exp.select(*(exp.column(c, quoted=True) for c in sampled_columns(table)))
        cells, size = cells.from_(exp.table_(name, quoted=True)), sample_size(table)
        is_new = exp.column(column, quoted=True).isin(*new)
        rows = database.first_rows(cells.where(is_new.not_()).limit(size), size).rows
        for value in new:
            having = cells.where(exp.column(column, quoted=True).eq(value)).limit(_MAX_NEW_ROWS)
            rows += database.first_rows(having, _MAX_NEW_ROWS).rows
        sample = TableSample(name, table, rows, lambda other: database.present_values(name, other, MAX_KINDS + 1))
        sample.is_whole = False
        if void := [value for value in _void_values(sample, column) if value in new]:
            entry.left_out = [*(entry.left_out or []), *void]


def _void_values(sample: TableSample, column: str) -> list[str]:
    # What was paid under a subscription stays paid when that is cancelled.
    is_lasting = sample.table_is_named("lasting")
    kinds = _flag_values(sample, column) or _status_values(sample, column)
    void = [
        value
        for value, kind in kinds.items()
        if (kind == "test" or not is_lasting) and not _takes_back(sample, column, value)
    ]
    # A table with nothing but such rows is a record of them.
    return void if void and (not sample.count or {to_text(cell) for cell in sample.cells[column]} - set(void)) else []


def _flag_values(sample: TableSample, column: str) -> dict[str, str]:
    entry = sample.table.columns[column]
    kind = next(filter(None, map(kind_of_flag, (*entry.names, column))), None)
    is_validity = sample.table.date_column and sample.is_called(column, "validity")
    values = [to_text(value) for value in sample.kinds(column)] if kind or is_validity else []
    if not values or not {value.lower() for value in values} <= {*YES, *NO}:
        return {}
    if not kind:
        return {value: "cancelled" for value in values if value.lower() in NO}
    # The first such row may be yet to come.
    yes = "true" if entry.type == "BOOLEAN" else "1" if entry.is_number else _yes_beside(values[0])
    return dict.fromkeys([value for value in values if value.lower() in YES] or [yes], kind)


def _yes_beside(no: str) -> str:
    yes = YES[NO.index(no.lower())] if no.lower() in NO else no
    return yes.upper() if no.isupper() else yes.title() if no.istitle() else yes


def _status_values(sample: TableSample, column: str) -> dict[str, str]:
    entry = sample.table.columns[column]
    is_a_status = sample.is_named(column, "status")
    if not (entry.is_text or entry.values) or sample.is_named(column, "aside_from_status"):
        return {}
    stored = sample.kinds(column) if is_a_status else list(dict.fromkeys(filter(None, sample.cells[column])))
    names = {to_text(value): [to_text(value)] for value in stored} if entry.is_text else {}
    names |= {code: [code, *meanings] for code, meanings in entry.values.items()}
    words = {words_of(name) for own in names.values() for name in own} if len(names) <= MAX_KINDS else set()
    # Under another name, a status is known by the company that it keeps.
    if words & set(cues("ongoing")) or not (is_a_status or (len(names) <= 8 and words & set(cues("settled")))):
        return {}
    kinds = {value: next(filter(None, map(kind_of_status, own)), None) for value, own in names.items()}
    # A job that failed was still run, but a payment that failed was never made.
    failed = [v for v, own in names.items() if words & set(cues("payments")) and words_of(own[-1]) in cues("failures")]
    return {value: kind for value, kind in kinds.items() if kind} | dict.fromkeys(failed, "cancelled")


def _takes_back(sample: TableSample, column: str, value: str) -> bool:
    """Whether rows with this value are reversals. Their negative amounts undo other rows, so a total needs both."""
    rows = [row for row, cell in enumerate(sample.cells[column]) if cell is not None and to_text(cell) == value]
    for numbers in map(sample.numbers, sample.amounts):
        negative = sum((numbers[row] or 0) < 0 for row in rows)
        if negative * 2 >= len(rows) > 0 and sum((number or 0) < 0 for number in numbers) * 2 < sample.count + negative:
            return True
    return False
