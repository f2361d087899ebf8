"""The list after `输出：` in a question, which fixes the result's columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from qwen_assistant.answer import TableEvidence
from qwen_assistant.sql.tables import DatabaseWithVocabulary

_MARKER = re.compile(
    r"(?:输出(?:字段|列|结果)?|(?<![a-z] )\boutput(?: columns)?)[ \t]*[:：]|(?P<loose>^[ \t]*输出[ \t，,])", re.I | re.M
)
_BRACKETS = re.compile(r"[(（【\[][^()（）【】\[\]\n]*[)）】\]]")
_SEPARATOR = re.compile("[、，,]")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.、)）](?!\d))\s*")
_TRAILING_IDENTIFIER = re.compile(r"(?<=[^\x00-\x7f])\s*([A-Za-z_][A-Za-z0-9_]*)$")
_UNIT = re.compile(r"[(（](?!(?:yy|mm|dd))[^\d\s、，,/()（）]{1,4}[)）]$", re.I)
# An open list, two things in one label, a blank to fill in, or an instruction.
_IN_DOUBT = re.compile(
    r"\.\.|…|等$|[和及+()（）【】\[\]:：?？\0]|(?<=[^\x00-\x7f])[xXnN](?=[^\x00-\x7f])|排序|[升降倒]序|从[高大低小]到|保留|小数|其中"
    r"|注意|即可|^(?:请|只|不要|按(?!钮|键))|\b(?:and|etc|sorted|ordered|rounded|only)\b"
)
_MAX_LABEL_CHARACTERS = 40


@dataclass(frozen=True)
class RequestedColumns:
    columns: list[str]
    # The question without the list, if the list says nothing but the names.
    bare_question: str | None


def output_list(question: str, known_columns: Iterable[str]) -> RequestedColumns | None:
    """The columns that a question lists. None if it lists none, or in doubt. Writers still see the whole question."""
    markers = list(_MARKER.finditer(question))
    if len(markers) != 1:
        return None
    start = markers[0].end()
    # What brackets hold is hidden, so that their commas and colons do not count.
    masked = question
    while (hidden := _BRACKETS.sub(lambda found: "\0" * len(found[0]), masked)) != masked:
        masked = hidden
    spans = _label_spans(masked, start)
    labels = [_label(question[a:b], masked[a:b]) for a, b in spans if question[a:b].strip()]
    if len(labels) < (2 if markers[0]["loose"] else 1) or len(set(labels)) < len(labels):
        return None
    if any(
        not label or len(label) > _MAX_LABEL_CHARACTERS or _IN_DOUBT.search(_UNIT.sub("", label)) for label in labels
    ):
        return None
    known = {name.lower() for name in known_columns}
    names = [_column_name(label, known) for label in labels]
    end = spans[-1][1]
    bare = f"{question[: markers[0].start()].strip()} {question[end:].lstrip('。；;. ')}".strip()
    return RequestedColumns(
        [name if names.count(name) == 1 else label for name, label in zip(names, labels, strict=True)],
        None if "\0" in masked[start:end] else bare,
    )


def _label_spans(masked: str, start: int) -> list[tuple[int, int]]:
    lines = [(found.start() + start, found[0]) for found in re.finditer(r"^.*$", masked[start:], re.M)]
    if lines[0][1].strip():
        count = 1 + len(list(takewhile(lambda line: _SEPARATOR.fullmatch(line[1].rstrip()[-1:]), lines)))
        listed = lines[:count]
        # A lone label with another under it may be the first of a label a line.
        if not _SEPARATOR.search(lines[0][1]) and any(_is_label_line(line) for _, line in lines[1:2]):
            return []
    else:
        block = list(takewhile(lambda line: line[1].strip(), lines[1:]))
        listed = list(takewhile(lambda line: not re.search("[:：]", line[1]), block))
        if any(_is_label_line(line) for _, line in block[len(listed) :]):
            return []
    spans: list[tuple[int, int]] = []
    for offset, line in listed:
        bullet = _BULLET.match(line)
        sentence = re.split(r"[。；;]|\.(?:\s|$)(?<!\.\.)", line[bullet.end() if bullet else 0 :])
        if len(sentence) > 1 and re.search("[；;]", line) and any(rest.strip() for rest in sentence[1:]):
            return []
        offset += bullet.end() if bullet else 0
        spans += [(offset + found.start(), offset + found.end()) for found in re.finditer("[^、，,]+", sentence[0])]
    return spans


def _is_label_line(line: str) -> bool:
    return 0 < len(line.strip()) <= _MAX_LABEL_CHARACTERS and not re.search("[:：。]", line)


def _label(written: str, masked: str) -> str:
    """Sample values, formats and notes in brackets are no part of the name. A unit is."""
    written = written.strip()
    if _UNIT.search(written):
        return written
    return written[: len(masked.strip().rstrip("\0"))].strip(" \t`'\"“”")


def _column_name(label: str, known: set[str]) -> str:
    identifier = _TRAILING_IDENTIFIER.search(label)
    return identifier[1] if identifier and identifier[1].lower() in known and label.lower() not in known else label


def positions_of(labels: list[str], evidence: TableEvidence, tables: DatabaseWithVocabulary) -> list[int] | None:
    """Each label's position in the result of a query that was not written for the list. None in doubt."""
    names = [{name.lower() for name in (field.name, *field.synonyms)} for field in evidence.fields]
    found: dict[str, int] = {}
    for label in labels:
        wanted = label.lower()
        exact = [n for n, own in enumerate(names) if wanted in own]
        partial = [n for n, own in enumerate(names) if any(name in wanted or wanted in name for name in own)]
        if len(exact or partial) == 1:
            found[label] = (exact or partial)[0]
    left_over = [label for label in labels if label not in found]
    free = [n for n in range(len(names)) if n not in found.values()]
    if len(left_over) == len(free) == 1 and not tables.read(left_over[0]).terms:
        found[left_over[0]] = free[0]
    return [found[label] for label in labels] if len(set(found.values())) == len(labels) else None
