"""What a board or a briefing shows of an answer's evidence at a glance, and what it folds away."""

from typing import Any

from qwen_assistant.answer import WeatherEvidence
from qwen_assistant.answer.display.blocks import DisplayBlock, blocks_of
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.language.words import Language


def shown_and_folded(answer: dict[str, Any], language: Language) -> tuple[list[DisplayBlock], list[str]]:
    """Charts and large figures are shown. Where there are none, the first table is."""
    shown: list[DisplayBlock] = []
    folded: list[str] = []
    for entry in answer["evidence"]:
        blocks = list(blocks_of(entry, answer, language))
        pictures = [block for block in blocks if isinstance(block, Chart) or _is_a("qa-cards", block)]
        tables = [block for block in blocks if _is_a("qa-table", block)]
        tables = tables if "findings" not in entry or shows_totals(entry) else []
        # The weather's credits must stay in view.
        own = blocks if entry["tool"] == WeatherEvidence.tool else pictures or tables[:1]
        shown += own
        folded += [block for block in blocks if isinstance(block, str) and block not in own]
    return shown, folded


def shows_totals(analysis: dict[str, Any]) -> bool:
    """An analysis's sentences give all its figures. Only several measures' totals are easier to read in a table."""
    return analysis["kind"] == "overview" and len(analysis["measures"]) > 1


def _is_a(css_class: str, block: DisplayBlock) -> bool:
    return isinstance(block, str) and block.startswith(f'<div class="qa {css_class}')
