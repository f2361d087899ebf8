"""Brings a file's rows into a table that has some of them already, and refuses where that would lose or double any."""

from contextlib import nullcontext

from qwen_assistant.ingest.modes import TableUpdateOptions
from qwen_assistant.ingest.updating.by_day import update_by_day
from qwen_assistant.ingest.updating.by_key import update_by_key
from qwen_assistant.ingest.updating.corrections import CorrectionKeeper
from qwen_assistant.ingest.updating.keys import chosen_key
from qwen_assistant.ingest.updating.overlap import FileTableOverlap, RowChangeCounts


def update_rows(
    overlap: FileTableOverlap, choices: TableUpdateOptions, is_unattended: bool, keeper: CorrectionKeeper | None
) -> tuple[RowChangeCounts, list[str]]:
    """Updates the table, and returns the counts and the columns that rows were matched by. A refusal changes no row."""
    if not overlap.count(overlap.file):
        return RowChangeCounts(), []
    key = chosen_key(overlap, choices.key, choices.drop_missing)
    is_upsert = bool(key) and not overlap.dates_are_in(key)
    if keeper:
        keeper.drop_outdated_rows(is_upsert)
        if not overlap.count(overlap.file):
            return RowChangeCounts(), key
    with keeper.recording(key) if keeper else nullcontext():
        if is_upsert:
            return update_by_key(overlap, key), key
        return update_by_day(overlap, key, choices.drop_missing, is_unattended), key or overlap.period_columns
