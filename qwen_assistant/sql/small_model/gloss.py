"""The question in English, with the schema's own words for its tables, columns and values."""

import re
from collections.abc import Callable
from itertools import groupby

from sqlglot import exp

from qwen_assistant.language.words import language_of
from qwen_assistant.sql.generation.schema_text import quoted
from qwen_assistant.sql.planner.plan import Field
from qwen_assistant.sql.reading import TERMS, Meaning, Reading, Token
from qwen_assistant.sql.small_model.demands import (
    HIGH,
    LOW,
    NEGATIONS,
    SORTS,
    Demands,
    is_an_article,
    places_of,
    year_of,
)
from qwen_assistant.sql.small_model.unknown_words import PATTERN

_ENGLISH = {
    "commonest": "most common",
    "rarest": "least common",
    "ranked": "sorted",
    "or more": "at least",
    "or less": "at most",
    "left out": "except",
    "details": "all columns",
    "equals": "=",
    "past": "more than",
    "how many": "",
    "by": "",
    "is": "",
}
# These follow their noun or number in Chinese, and precede it in English.
_POSTPOSED = frozenset(["or more", "or less", "before", "after", "left out", "starts with", "ends with"])


def gloss(demands: Demands) -> str:
    reading = demands.links.reading
    if language_of(reading.question) == "zh":
        return _from_chinese(demands)
    text = reading.question
    for token in reversed(reading.tokens):
        is_as_written = token.is_implied or token.kind in ("word", "number") or token.text.isdecimal()
        if not (is_as_written or _is_plain_to_see(token)):
            start, end = token.span[0] - token.is_quoted, token.span[1] + token.is_quoted
            text = text[:start] + _in_schema_words(token, demands) + text[end:]
    return text


def _from_chinese(demands: Demands) -> str:
    reading = demands.links.reading
    values = [token for token in reading.of_kind("value") if token.text not in demands.patterns]
    # Conditions read best at the end, unless another word has them in its scope.
    is_plain = not demands.words & {*NEGATIONS, "than", "or", "both"} and len(
        {v.meanings[0].column for v in values}
    ) == len(values)
    values = values if is_plain else []
    filtered = {place for value in values for place in places_of(value)}
    tokens = [
        t
        for t in reading.all_tokens
        if t not in values and not (t.kind == "column" and places_of(t) & filtered and _is_beside(t, values, reading))
    ]
    clauses = [_clause(clause, demands) for clause in _split(tokens, lambda token: "comma" in token.classes)]
    conditions = " and ".join(f"{quoted(v.meanings[0].column)} = {_stored(v.meanings[0], demands)}" for v in values)
    return f"Show {', '.join(filter(None, clauses))}{' where ' * bool(values)}{conditions}."


def _is_beside(token: Token, others: list[Token], reading: Reading) -> bool:
    position = reading.tokens.index(token)
    return any(other in others for other in reading.tokens[max(0, position - 1) : position + 2])


def _stored(value: Meaning, demands: Demands) -> str:
    is_text = demands.links.schema.entry(Field(value.table, value.column)).is_text
    return exp.Literal.string(value.name).sql() if is_text else value.name


def _is_plain_to_see(token: Token) -> bool:
    """The model links a word to a name that begins like it, and reads real English better than a gloss."""
    return token.kind in ("table", "column") and any(
        word[:4] in name.lower() for word in token.text.lower().split() if len(word) > 2 for name in token.names
    )


def _split(tokens: list[Token], is_seam: Callable[[Token], bool]) -> list[list[Token]]:
    return [list(run) for seam, run in groupby(tokens, is_seam) if not seam]


def _in_schema_words(token: Token, demands: Demands) -> str:
    if period := token.period:
        if period in demands.periods:
            return f"{quoted(demands.date_column or 'date')} between '{period.start}' and '{period.end}'"
        return f"year {year_of(period)}"
    if token.number is not None:
        return f"{token.number:f}"
    if token.text in demands.patterns:
        return exp.Literal.string(token.text).sql()
    if token.kind in ("word", "light"):
        name = "total" if token.kind == "light" else token.names[0]
        return _ENGLISH.get(name, name)
    schema = demands.links.schema
    meaning = next(meaning for meaning in token.meanings if meaning.kind == token.kind)
    if meaning.kind == "metric":
        return schema.catalog.metrics[meaning.name].sql
    if meaning.kind == "value":
        value = _stored(meaning, demands)
        return value if _follows_its_column(token, demands) else f"{quoted(meaning.column)} {value}"
    is_clear = len({name.lower() for name in token.names}) == 1 or not token.text.isascii()
    return quoted(meaning.name) if is_clear else token.text


def _follows_its_column(value: Token, demands: Demands) -> bool:
    before = [token for token in demands.links.reading.tokens if token.span < value.span][-1:]
    return any(token.kind == "column" and value.meanings[0].column in token.names for token in before)


def _clause(tokens: list[Token], demands: Demands) -> str:
    """Chinese puts what describes a noun before it, with 的; English puts it after."""
    counted = [t for t in map(demands.counted_by, (t for t in tokens if "how many" in t.classes)) if t]
    ending = next((n for n, token in enumerate(tokens) if n and _opens_a_sort(token, tokens[n:])), len(tokens))
    tokens, sort = tokens[:ending], tokens[ending:]
    parts = _split(tokens, lambda token: token.text == "的")
    if parts and _opens_a_sort(parts[0][0], parts[0]):
        cut = 1 + max(n for n, token in enumerate(parts[0]) if token.classes & SORTS)
        parts[0], sort = parts[0][cut:], parts[0][:cut]
    text = ""
    for part in reversed(parts):
        if words := _phrase(part, counted, demands):
            content = [token for token in part if token.kind != "light"]
            is_bare = all(token.kind in TERMS or token.classes & {"for each", "distinct"} for token in content)
            is_bare &= not any("with" in token.classes or "link" in token.classes for token in part)
            text += (" of " if is_bare else " with ") * bool(text) + words.removeprefix("with ")
    keys = _phrase([token for token in sort if not token.classes & SORTS], counted, demands)
    direction = next((name for token in sort for name in token.classes & {"ascending", "descending"}), "")
    order = f"sorted {'by ' * bool(keys)}{keys} {direction}" if sort else ""
    text = re.sub(r"(?:of|with) (?=for each)", "", f"{text} {order}")
    text = re.sub(r"(?:between )?([\d.]+) (?:and )?(?:year )?([\d.]+) between", r"between \1 and \2", text)
    return " ".join(text.split()).removesuffix(" and")


def _opens_a_sort(token: Token, rest: list[Token]) -> bool:
    return "by" in token.classes and any(other.classes & SORTS for other in rest)


def _phrase(tokens: list[Token], counted: list[Token], demands: Demands) -> str:
    words: list[str] = []
    last: Token | None = None
    for token in tokens:
        if token.kind == "light" and "total" not in token.classes:
            words += ["and"] * ("list mark" in token.classes)
            continue
        word = _in_schema_words(token, demands)
        if any(token is noun for noun in counted):
            word = f"{'total' if demands.links.is_amount(token) else 'number of'} {word}"
        if last and words and _goes_before(token, last, tokens):
            is_of_rows = last.kind == "table" and token.classes & {"highest", "lowest"}
            words.insert(-1, ("the most" if token.classes & HIGH else "the fewest") if is_of_rows else word)
        elif last and last.classes & {"or"} and token.classes & {"before", "after"}:
            words.append("later" if "after" in token.classes else "earlier")
        elif word and not (is_an_article(token) and not any(n.value == 1 for n in demands.numbers)):
            follows_a_thing = last is not None and last.kind == "table" and token.kind in ("table", "value")
            words += ["with"] * follows_a_thing + [word]
        last = token if word else last
    return " ".join(words).replace("not ", "no ", any(t.text in ("没有", "没", "无") for t in tokens))


def _goes_before(word: Token, last: Token, phrase: list[Token]) -> bool:
    if word.kind != "word":
        return False
    following = [token for token in phrase if token.span > word.span and token.kind != "light"]
    if word.classes & {*_POSTPOSED, "not"}:
        has_object = following and (following[0].kind in ("number", "period") or "not" in word.classes)
        return not has_object and (last.kind != "word" or PATTERN in last.classes)
    is_last = not word.is_implied and not (following and following[0].kind in TERMS)
    return bool(word.classes & (HIGH | LOW)) and last.kind in TERMS and is_last
