"""Drafts how each measure adds up, from a sample of the rows first and the names second."""

from qwen_assistant.ingest.drafting.sample import TableSample
from qwen_assistant.ingest.drafting.totals.apart import draft_apart
from qwen_assistant.ingest.drafting.totals.left_out import draft_left_out
from qwen_assistant.ingest.drafting.totals.levels import draft_levels
from qwen_assistant.ingest.drafting.totals.lines import draft_agreed_amounts, draft_lines
from qwen_assistant.ingest.drafting.totals.ratios import draft_ratios
from qwen_assistant.ingest.drafting.totals.total_rows import draft_total_rows


def draft_totals(sample: TableSample) -> None:
    """Fills in the keys of `sample.table`."""
    amounts = (draft_ratios, draft_lines, draft_levels, draft_agreed_amounts)
    for draft in (*amounts, draft_apart, draft_left_out, draft_total_rows):
        draft(sample)
