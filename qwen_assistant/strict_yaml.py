"""Parses YAML that people edit, refusing what would crash the loader or silently lose an entry."""

from typing import Any

import yaml

from qwen_assistant.errors import one_line

MAX_CONFIG_NESTING = 50
FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MERGE_TAG = "tag:yaml.org,2002:merge"
_VALUE_TAGS = frozenset(f"tag:yaml.org,2002:{kind}" for kind in ("int", "float", "bool"))


class _UniqueKeyLoader(FAST_LOADER):  # type: ignore[misc,valid-type]
    """PyYAML alone lets a repeated key replace the first. A key may still override one that `<<` merges in."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._checked: set[yaml.MappingNode] = set()

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        # Only the first time, since this adds the merged keys to the node's own.
        if node not in self._checked:
            self._checked.add(node)
            self._require_unique_keys(node)
        super().flatten_mapping(node)

    def _require_unique_keys(self, node: yaml.MappingNode) -> None:
        seen: dict[object, yaml.ScalarNode] = {}
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _MERGE_TAG:
                spellings = self._spellings(key)
                for spelling in spellings:
                    if spelling in seen:
                        raise ValueError(_repeated(seen[spelling], key))
                for spelling in spellings:
                    seen[spelling] = key

    def _spellings(self, key: yaml.ScalarNode) -> tuple[object, ...]:
        """The schema reads numbers as text, so 2024 and "2024" are one key. So are 1 and 01, and yes and true."""
        if key.tag not in _VALUE_TAGS:
            return (key.value,)
        value = self.construct_object(key)
        return (key.value, value) if isinstance(value, bool) else (key.value, value, str(value))


def _repeated(first: yaml.ScalarNode, second: yaml.ScalarNode) -> str:
    name, other = (one_line(key.value, limit=60) for key in (first, second))
    lines = [key.start_mark.line + 1 for key in (first, second)]
    where = f"on line {lines[0]}" if lines[0] == lines[1] else f"on lines {lines[0]} and {lines[1]}"
    if name != other:
        return f"the keys '{name}' and '{other}', {where}, are read as the same key. Put each in quotation marks."
    return f"the key '{name}' is given twice, {where}. Join the two entries, or remove one."


def parse_yaml(text: str) -> Any:
    """Raises ValueError or yaml.YAMLError."""
    # Deep nesting crashes the C loader outright. Its parser does not recurse, so that can measure the depth first.
    depth = 0
    for event in yaml.parse(text, Loader=FAST_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_CONFIG_NESTING:
            raise ValueError(f"it is nested more than {MAX_CONFIG_NESTING} levels deep.")
    return yaml.load(text, Loader=_UniqueKeyLoader)
