"""Copies sources into a database that may hold tables already: each table is added, replaced or appended to."""

import logging
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal

from qwen_assistant.ingest.appending import append_rows
from qwen_assistant.ingest.description import SourceError, TableDescription, quoted
from qwen_assistant.ingest.history import REMEMBERED, TableHistory, write_history
from qwen_assistant.ingest.options import flag
from qwen_assistant.ingest.sources.copying import Source
from qwen_assistant.ingest.sources.destination import Destination, final_name

log = logging.getLogger(__name__)

_BYTES_WORTH_A_NOTICE = 20_000_000


@dataclass
class Loaded:
    table: TableDescription
    action: Literal["added", "replaced", "appended"]
    rows_read: int
    # As it was, unless it is new.
    earlier: TableDescription | None = None


def load(sources: Sequence[Source], destination: Destination, allow_repeats: bool = False) -> list[Loaded]:
    loaded: dict[str, Loaded] = {}
    for source in sources:
        if (size := source.path.stat().st_size) > _BYTES_WORTH_A_NOTICE:
            log.info("Reading %s (%s MB)...", source.path.name, f"{size / 1e6:,.0f}")
        for part in source.copy_to(destination):
            name, rows = final_name(part.name), destination.count_rows(part.name)
            part.foreign_keys = [replace(key, target_table=final_name(key.target_table)) for key in part.foreign_keys]
            if name not in loaded:
                loaded[name] = _begin(name, part, destination)
            if part.name != name:
                append_rows(part, loaded[name].table, source.path.name, destination, allow_repeats)
            loaded[name].rows_read += rows
    for entry in loaded.values():
        _remember(entry, destination)
    write_history(destination.connection, destination.history)
    return list(loaded.values())


def _remember(entry: Loaded, destination: Destination) -> None:
    name = entry.table.name
    used = {key: value for key in REMEMBERED if (value := getattr(destination.options_for(name), key)) is not None}
    if inherited := [key for key in used if getattr(destination.options, key) is None]:
        if "header_row" in inherited and entry.earlier and entry.earlier.types.keys().isdisjoint(entry.table.types):
            raise SourceError(f"Row {used['header_row']} no longer names the columns of {name}. Give --header-row.")
        destination.notes.append(f"{name}: Used {', '.join(map(flag, inherited))} as in its last import.")
    earlier_origin = destination.history.get(name, TableHistory()).origin.removesuffix(" []")
    origin = destination.origins.get(name, earlier_origin)
    if earlier_origin and origin != earlier_origin:
        destination.notes.append(f"{name}: It held {earlier_origin}, and now holds {origin}.")
    destination.history[name] = TableHistory(origin=origin, options=used, units=entry.table.units)


def _begin(name: str, part: TableDescription, destination: Destination) -> Loaded:
    """Unless `part` is to be appended, it takes the name."""
    if part.name == name:
        return Loaded(part, "added", 0)
    units = destination.history.get(name, TableHistory()).units
    earlier = TableDescription(name, destination.types_of(name), units=units)
    if destination.appends:
        return Loaded(deepcopy(earlier), "appended", 0, earlier)
    _keep_in_step(part, earlier, destination)
    destination.run(f"DROP TABLE {quoted(name)}")
    destination.rename(part, name)
    return Loaded(part, "replaced", 0, earlier)


def _keep_in_step(part: TableDescription, earlier: TableDescription, destination: Destination) -> None:
    """Filters and joins rely on a column's spelling and type, which one file may give no sign of."""
    destination.spell_as(part, earlier)
    for column, data_type in part.types.items():
        before = earlier.types.get(column, data_type)
        if before == data_type:
            continue
        were_codes = (before, data_type) == ("VARCHAR", "BIGINT") and destination.holds(
            earlier.name, f"regexp_full_match({quoted(column)}, '0\\d+|\\d{{16,}}')"
        )
        if were_codes or destination.is_empty(part.name, column):
            destination.retype(part, column, before)
