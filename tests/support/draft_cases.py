"""Loads the drafts under tests/data/drafts, and streams one through the check."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from types import SimpleNamespace

from qwen_assistant.answer import Passage, PassageEvidence, ResultColumn, TableEvidence, WeatherDay, WeatherEvidence
from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.words import PhraseBook
from qwen_assistant.sql.review.derived import derive
from qwen_assistant.sql.review.result_columns import names_a_label
from qwen_assistant.summary.check.checker import DraftChecker
from qwen_assistant.summary.drafts import checked_sentences, whole_sentences
from qwen_assistant.summary.figures.facts import DraftRejected

FOLDER = Path(__file__).parent.parent / "data" / "drafts"
TODAY = date(2026, 3, 31)


@dataclass
class Draft:
    case: dict
    text: str
    corruption: str | None


def load_drafts(files):
    for file in files:
        for case in read_packaged_yaml(Path(file)):
            yield from (Draft(case, text, None) for text in case["faithful"])
            yield from (Draft(case, wrong["text"], wrong["kind"]) for wrong in case["corrupted"])


def evidence_of(case):
    if "weather" in case:
        return WeatherEvidence([WeatherDay(**day) for day in case["weather"]])
    if "passages" in case:
        return PassageEvidence([Passage(**passage) for passage in case["passages"]])
    table = case["table"]
    rows = [tuple(row) for row in table["rows"]]
    fields = [
        ResultColumn(
            name, unit, not names_a_label(name) and any(isinstance(row[n], int | float) for row in rows), additive
        )
        for n, (name, unit, additive) in enumerate(
            zip(table["columns"], table["units"], table["additive"], strict=True)
        )
    ]
    return TableEvidence(
        sql="",
        method="generated",
        fields=fields,
        rows=rows,
        total_rows=len(rows),
        periods=[tuple(table["period"])] if "period" in table else [],
        derived=derive(fields, rows, is_whole=not table.get("top_n")),
    )


def stream_through_check(draft):
    """What the user would be shown as the draft arrives a character at a time, and the rejection, if any."""
    stored = PhraseBook((name, name) for name in draft.case.get("table", {}).get("other_names", []))
    checker = DraftChecker([evidence_of(draft.case)], draft.case["question"], TODAY, stored)
    growing = (draft.text[:end] for end in range(1, len(draft.text) + 1))
    shown = ""
    try:
        for piece in checked_sentences(whole_sentences(growing, SimpleNamespace(was_cut_off=False)), checker, ""):
            shown += piece.text
    except DraftRejected as rejection:
        return shown, rejection
    return shown, None
