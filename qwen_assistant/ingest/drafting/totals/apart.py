"""Finds the columns across whose values an amount must not be added: currencies, units, money in and out."""

import re

from qwen_assistant.ingest.drafting.cues import cues, mentions, words_of
from qwen_assistant.ingest.drafting.measures import kind_by_name
from qwen_assistant.ingest.drafting.sample import TableSample
from qwen_assistant.language.units import unit_named
from qwen_assistant.sql.catalog.vocabulary.aliases import is_money

# Of the rows: in a ledger both signs are common, where refunds among sales are few.
_MIN_SHARE_NEGATIVE = 0.4
_SIGN = re.compile("[A-Z]{0,3}[$€£¥￥₩₹]")
_MAX_LABELS = 60


def draft_apart(sample: TableSample) -> None:
    columns = sample.table.columns
    measures = [c for c in sample.measures if columns[c].unit != "%" and not sample.is_named(c, "exchange_rate")]
    money = [c for c in measures if is_money(c, columns[c]) or sample.is_called(c, "bare_values")]
    counts = [c for c in measures if sample.is_named(c, "quantity")] or [c for c in money if len(measures) == 1]
    prices = [c for c in measures if sample.is_named(c, "unit_price") and c not in counts]
    flows = [c for c in sample.amounts if sample.is_called(c, "bare_values") or sample.is_named(c, "quantity")]
    labels = [column for column in sample.labels if columns[column].is_text][:_MAX_LABELS]
    # A converted amount has its own currency beside it.
    converted = [c for c in labels if sample.is_named(c, "converted") and _kind_of(sample, c) == "currency"]
    for label in labels:
        kind = _kind_of(sample, label)
        if kind == "currency":
            priced = (c for c in measures if c in money or _has_cents(sample, c))
            affected = [c for c in priced if not (columns[c].unit or _names_its_currency(sample, c))]
            affected = [c for c in money if sample.is_named(c, "converted")] if label in converted else affected
        elif kind == "direction":
            affected = [c for c in sample.amounts if c in flows or (c in money and not sample.is_named(c, "one_way"))]
        else:
            affected = {"unit": [*counts, *prices], "scenario": measures}.get(kind, [])
        for column in affected:
            columns[column].apart_by = [*(columns[column].apart_by or []), label]
    has_direction = any(_kind_of(sample, label) == "direction" for c in flows for label in columns[c].apart_by or [])
    for column in () if has_direction else flows:
        if _is_signed(sample, column):
            columns[column].apart_by = [*(columns[column].apart_by or []), column]


def _has_cents(sample: TableSample, column: str) -> bool:
    """Whether the column looks like money by its two decimal places, though its name does not say so."""
    is_other = any(sample.is_named(column, kind) for kind in ("quantity", "ratio")) or kind_by_name(column) == "value"
    is_a_count = column.endswith("s") and not sample.is_named(column, "total")
    return sample.table.columns[column].type.endswith(",2)") and not (is_other or is_a_count)


def _kind_of(sample: TableSample, label: str) -> str:
    """Whether a label is a currency, unit, direction or scenario: by its values, or else by its name.

    The name counts since a column with one currency today may have two tomorrow.
    """
    seen = set(sample.cells[label]) - {None}
    values = {words_of(str(value).strip()) for value in seen} if len(seen) < 100 else set()
    are_currencies = all(words_of(value) in cues("currencies") or _SIGN.fullmatch(value.strip()) for value in seen)
    if sample.is_named(label, "currency") or (len(seen) > 1 and are_currencies):
        return "currency"
    known = [value for value in seen if unit_named(value) or words_of(value) in cues("unit_values")] if values else []
    if sample.is_called(label, "unit_columns"):
        # 单位 is also an organisation.
        return "unit" if len(known) * 2 >= len(seen) > 0 else ""
    # Sizes such as M and L are spelt like units.
    if len(known) == len(seen) > 1 and not all(value.isascii() and len(value) == 1 for value in seen):
        return "unit"
    # Refunds that are negative already come off the total.
    is_unsigned = len(values) <= 6 and all(min(filter(None, sample.numbers(c)), default=0) >= 0 for c in sample.amounts)
    if is_unsigned and values & set(cues("sales")) and values & set(cues("reversals")):
        return "" if any(sample.is_named(c, "direction") for c in sample.labels if c != label) else "direction"
    if sample.is_called(label, "indicator_columns") and len(sample.measures) == 1:
        return "scenario"
    for kind, sides in {"direction": ("inflows", "outflows"), "scenario": ("actuals", "plans")}.items():
        if len(values) <= 6 and all(values & set(cues(side)) for side in sides):
            return kind
    return "direction" if sample.is_called(label, "anywhere", "direction") else ""


def _names_its_currency(sample: TableSample, column: str) -> bool:
    """As amount_usd and 本币金额 do."""
    is_in_brackets = column.rstrip(")）").rsplit("(", 1)[-1].lower() in {"".join(code) for code in cues("currencies")}
    spans = (words[n : n + size] for words in sample.wordings(column) for size in (1, 2, 3) for n in range(len(words)))
    is_converted = any(mentions(words, "converted") for words in sample.wordings(column))
    return is_in_brackets or is_converted or any(span in cues("currencies") for span in spans)


def _is_signed(sample: TableSample, column: str) -> bool:
    values = list(filter(None, sample.numbers(column)))
    share = sum(value < 0 for value in values) / max(1, len(values))
    is_a_ledger = sample.table_is_named("ledger") or any(entry.level for entry in sample.table.columns.values())
    return 0 < share < 1 and (is_a_ledger or share >= _MIN_SHARE_NEGATIVE)
