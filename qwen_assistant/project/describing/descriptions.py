"""Rejects a drafted description that states a value, a figure or a currency which the rows do not support."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain

from qwen_assistant.answer import to_text
from qwen_assistant.language.units import CURRENCIES, UNIT_PATTERN, unit_named
from qwen_assistant.language.words import fold
from qwen_assistant.project.describing.facts import ColumnFacts
from qwen_assistant.project.describing.outcome import DescribeResult, label_of
from qwen_assistant.sql.catalog.entries import CatalogEntry, ColumnRef

_MAX_CHARACTERS = 300
# A stated range must not be this many times as wide as the stored one, as 0 to 100 is for fractions.
_MAX_RANGE_SLACK = 20
_NUMBER = r"(?<![a-z\d.])-?\d+(?:,\d{3})*(?:\.\d+)?"
_RANGE = re.compile(rf"({_NUMBER})%? ?(?:to|and|[-–~到至和]) ?(-?\d+(?:,\d{{3}})*(?:\.\d+)?)")
_CODE_MEANING = re.compile(r"\d ?(?:[=:]|means|is\b|for\b|表示|代表|为|是)")
_QUOTED = re.compile(r"\"([^\"]+)\"|“([^”]+)”|「([^」]+)」|`([^`]+)`|(?<![a-z])['‘]([^'’]+)['’](?![a-z])")
_LIST = re.compile(
    r"(?:(?P<lead>\b(?:such as|one of|either|for example|e\.g\.)|例如|比如|(?<=[,(])如|分为|取值为)[,:]?|[:(]|^)"
    r"(?P<items>(?:(?!\b(?:such as|one of|either|e\.g\.)|\. )[^():;。])+)"
)
_SEPARATOR = re.compile(r"[,、/或和]|\b(?:or|and|etc)\b|等")
_UNIT = re.compile(rf"(?<![a-z])(?:{UNIT_PATTERN})")

# The key of a reason, and the words that it is about.
RejectionReason = tuple[str, str]


def checked_descriptions(
    proposed: dict[ColumnRef, CatalogEntry], facts: ColumnFacts, outcome: DescribeResult
) -> dict[ColumnRef, str]:
    kept = {}
    for (name, column), entry in proposed.items():
        table = facts.catalog.tables[name]
        if not entry.description or (table.columns[column] if column else table).description:
            continue
        if problem := problem_with(entry.description, name, [column] if column else list(table.columns), facts):
            outcome.reject(label_of((name, column)), entry.description, *problem)
        else:
            kept[name, column] = entry.description
    return kept


def problem_with(
    description: str, table: str, columns: list[str], facts: ColumnFacts, formula: str = ""
) -> RejectionReason | None:
    """Why a description of `columns` is rejected, if it is. A metric's may also repeat the numbers of its `formula`."""
    if len(description) > _MAX_CHARACTERS:
        return "too_long", ""
    text, stored = fold(description), set[str]()
    for column in columns:
        if not facts.is_private(table, column):
            entry = facts.catalog.tables[table].columns[column]
            values = {*facts.database.values.of(table, column), *facts.values(table, column)[0]}
            stored.update(map(fold, chain(values, *(entry.values.get(value, ()) for value in values))))
        elif any(_mentions(text, fold(value)) for value in facts.values(table, column)[0] if len(value) > 1):
            return "private_value", column
    names = _names_near(table, facts)
    claims = chain(
        _unstored_values(text, stored | names, stored if len(columns) == 1 else set()),
        _unstored_figures(_without(text, stored | names), table, columns, facts, formula),
        _unknown_currencies(text, table, stored | names, facts),
    )
    claim = next(claims, None)
    return None if claim is None else ("not_borne_out", claim)


def _names_near(table: str, facts: ColumnFacts) -> set[str]:
    columns = facts.catalog.tables[table].columns
    own = ((column, entry.references or column, *entry.names) for column, entry in columns.items())
    return set(map(fold, chain(facts.catalog.tables, *own)))


def _unstored_values(text: str, known: set[str], own: set[str]) -> Iterator[str]:
    """What it quotes or gives as an example, and the rest of any list that holds one of the column's `own` values."""
    for match in _QUOTED.finditer(text):
        if (quoted := match[match.lastindex or 0]) not in known and quoted.rstrip(",.") not in known:
            yield quoted
    for match in _LIST.finditer(_QUOTED.sub("█", text)) if own else ():
        items = [item for part in _SEPARATOR.split(match["items"]) if (item := part.strip(" ."))]
        if match["lead"] or not own.isdisjoint(items):
            yield from (i for i in items if "█" not in i and not any(_mentions(i, value) for value in own))


def _unstored_figures(text: str, table: str, columns: list[str], facts: ColumnFacts, formula: str) -> Iterator[str]:
    shown = [column for column in columns if not facts.is_private(table, column)]
    stored = [[*map(to_text, facts.ranges(table).get(c, ())), *facts.values(table, c)[0]] for c in shown]
    figures = [_numbers(" ".join(texts)) for texts in stored]
    spans = [(min(own), max(own)) for own in figures if own]
    for match in _RANGE.finditer(text):
        least, most = _numbers(f"{match[1]} {match[2]}")
        if not any(least <= low and high <= most <= least + _MAX_RANGE_SLACK * (high - low) for low, high in spans):
            yield match[0]
    entries = [facts.catalog.tables[table].columns[column] for column in columns]
    formulas = " ".join([formula, *(entry.ratio or "" for entry in entries)])
    known = {*chain(*figures), *_numbers(formulas)}
    rest = _RANGE.sub(" ", text)
    yield from (number for number in re.findall(_NUMBER, rest) if _numbers(number)[0] not in known)
    # The rows show which codes there are, but not what they mean.
    is_guessed = not any(entry.values or entry.measure for entry in entries) and not known <= {0, 1}
    if is_guessed and not formula and (meaning := _CODE_MEANING.search(rest)):
        yield meaning[0]


def _unknown_currencies(text: str, table: str, known: set[str], facts: ColumnFacts) -> Iterator[str]:
    units = [entry.unit or "" for entry in facts.catalog.tables[table].columns.values()]
    written = {unit_named(name) for name in _UNIT.findall(fold(" ".join([*units, *known])))}
    for spelling in _UNIT.findall(text):
        unit = unit_named(spelling)
        # Alone, 元 and 块 are as often part of another word.
        is_plain = len(spelling) > 1 or not spelling.isalpha() or re.search(f"[(为:/以按]{spelling}", text)
        if unit and unit.dimension in CURRENCIES and unit not in written and is_plain:
            yield spelling


def _numbers(text: str) -> list[Decimal]:
    return [Decimal(number.replace(",", "")) for number in re.findall(_NUMBER, text)]


def _mentions(text: str, value: str) -> bool:
    return value in text and re.search(rf"(?<![a-z\d]){re.escape(value)}(?![a-z\d])", text) is not None


def _without(text: str, known: set[str]) -> str:
    """Removes known names that hold digits, such as "q1" or 3号线, so that they are not read as figures."""
    for name in sorted((name for name in known if name in text and not re.fullmatch(_NUMBER, name)), key=len)[::-1]:
        text = text.replace(name, " ") if re.search(r"\d", name) else text
    return text
