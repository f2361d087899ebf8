"""Finds a day's last row in a ledger with no time of day: it is the row whose balance no other starts from."""

from sqlglot import exp

from qwen_assistant.sql.catalog.entries import Table

_LATER = "later_row"


def is_last_of_its_day(name: str, table: Table, column: str) -> exp.Expr | None:
    """A condition on the table under its own name. None unless the column has `moved_by`."""

    def cell(alias: str, column: str) -> exp.Column:
        return exp.Column(this=exp.to_identifier(column), table=exp.to_identifier(alias))

    if not (moved_by := table.columns[column].moved_by):
        return None
    before: exp.Expr = cell(_LATER, column)
    for part, sign in moved_by.items():
        amount = exp.Coalesce(this=cell(_LATER, part), expressions=[exp.convert(0)])
        before = (exp.Sub if sign > 0 else exp.Add)(this=before, expression=amount)
    same = [cell(_LATER, other).eq(cell(name, other)) for other in (*table.sequence, *table.levels_of)]
    follows = exp.Abs(this=exp.Sub(this=before, expression=cell(name, column))) < 0.005
    rows = exp.select("1").from_(exp.table_(name, alias=_LATER))
    return exp.Exists(this=rows.where(*same, cell(_LATER, column).neq(cell(name, column)), follows)).not_()
