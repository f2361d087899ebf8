"""Writes a catalog for a person to edit: a line for each column, and nothing that is at its default."""

import sys

import yaml

from qwen_assistant.sql.catalog.entries import CATALOG_VERSION, Catalog, Table

_HEADING = """\
# Drafted from the tables' names, comments and values. Correct what is wrong, and add under `names` the words
# that people use. `measure: sum` marks amounts that add up, `measure: value` numbers that do not, and
# `personal: true` columns whose values are kept out of a model's prompt. `once_per`, `level`, `ratio`,
# `apart_by`, `left_out` and `total_values` say how totals are made; to switch one off, make it empty or false.
"""


class _OneLineMapping(dict[str, object]):
    pass


class _CatalogDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


_CatalogDumper.add_representer(
    _OneLineMapping, lambda dumper, d: dumper.represent_mapping("tag:yaml.org,2002:map", d, True)
)
_CatalogDumper.add_representer(
    list, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)


def catalog_text(catalog: Catalog) -> str:
    content: dict[str, object] = {
        "version": CATALOG_VERSION,
        "tables": {name: table_entry(table) for name, table in catalog.tables.items()},
    }
    if catalog.metrics:
        content["metrics"] = {name: entry.model_dump(exclude_defaults=True) for name, entry in catalog.metrics.items()}
    return _HEADING + yaml.dump(content, Dumper=_CatalogDumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)


def table_entry(table: Table) -> dict[str, object]:
    columns = {
        n: _OneLineMapping(c.model_dump(exclude_defaults=True, exclude={"type"})) for n, c in table.columns.items()
    }
    return table.model_dump(exclude_defaults=True, exclude={"columns"}) | {"columns": columns}
