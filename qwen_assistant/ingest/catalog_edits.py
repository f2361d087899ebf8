"""Writes changes into a catalog.yaml, keeping its owner's comments, order and spelling."""

import io
import re
import sys
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import yaml as pyyaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString
from ruamel.yaml.util import load_yaml_guess_indent

from qwen_assistant.ingest.drafting.catalog_text import table_entry
from qwen_assistant.sql.catalog.entries import Catalog

# Under tables, a table, and its columns: the level that takes one line.
_COLUMN_DEPTH = 4


def edited_text(text: str, before: Catalog, after: Catalog) -> str:
    """Applies the change from `before` to `after` to `text`, which parses to `before`."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width, yaml.allow_duplicate_keys = True, sys.maxsize, True
    document, indent, dash_offset = load_yaml_guess_indent(text.replace("\r\n", "\n"), yaml=yaml)
    first_key = re.search(r"(?m)^( +)[^\s#-]", text.partition("tables:")[2])
    yaml.indent(mapping=len(first_key[1]) if first_key else 2)
    if dash_offset is not None:
        yaml.indent(sequence=indent, offset=dash_offset)
    _apply(document, outline(before), outline(after), depth=1)
    output = io.StringIO()
    yaml.dump(document, output)
    return output.getvalue().replace("\n", "\r\n") if "\r\n" in text else output.getvalue()


def outline(catalog: Catalog) -> dict[str, Any]:
    """The catalog as plain data, in the shape of its file."""
    tables = {name: table_entry(table) for name, table in catalog.tables.items()}
    return catalog.model_dump(exclude_defaults=True, exclude={"tables"}) | {
        "version": catalog.version,
        "tables": tables,
    }


def _apply(node: CommentedMap, old: Mapping[str, Any], new: Mapping[str, Any], depth: int) -> None:
    # A column named 2024 may be written without quotation marks.
    written = {str(key): key for key in node}
    for name in old.keys() - new.keys():
        node.pop(written.get(name, name), None)
    for name, value in new.items():
        key = written.get(name, _text(name))
        if value == old.get(name):
            continue
        if isinstance(value, Mapping) and isinstance(node.get(key), CommentedMap) and node[key]:
            if node[key].anchor.value:
                # Whatever else shares it stays as it is.
                node[key] = deepcopy(node[key])
                node[key].yaml_set_anchor(None)
            _apply(node[key], old.get(name, {}), value, depth + 1)
        else:
            node[key] = _node(value, depth)


def _node(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return _text(value)
    if not isinstance(value, Mapping | list):
        return value
    node: CommentedMap | CommentedSeq
    if isinstance(value, Mapping):
        node = CommentedMap((_text(key), _node(item, depth + 1)) for key, item in value.items())
    else:
        node = CommentedSeq(_node(item, depth + 1) for item in value)
    if depth >= _COLUMN_DEPTH or isinstance(node, CommentedSeq):
        node.fa.set_flow_style()
    return node


def _text(value: str) -> str:
    """Quotes a string where needed. The catalog is read as YAML 1.1, where a bare `no` is false and 1:30 is 90."""
    quote = pyyaml.safe_dump([value], allow_unicode=True, default_flow_style=True)[1]
    return DoubleQuotedScalarString(value) if quote in "'\"" else value
