"""Stops the run unless a contender did the whole job, and did it by the route that is meant to be timed."""

import json
import re
from typing import Any

from benchmarks.peers.contenders.base import Outcome
from benchmarks.peers.entrants import Entrant
from benchmarks.peers.questions import Case

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def verify(entrant: Entrant, cases: list[Case], outcomes: list[Outcome], calls: list[dict[str, Any]]) -> None:
    for case, outcome in zip(cases, outcomes, strict=True):
        purposes = {call["purpose"] for call in calls if call["question"] in (case.question, None)}
        faults = {
            "its tool's result lacks a true name or figure": not _holds(outcome.result, case.cells),
            "its reply is not the model's": case.reply not in outcome.text or outcome.written_by != "model",
            "it answered from a cache": outcome.from_cache,
            f"it asked the model for {sorted(purposes)}": purposes != _expected_purposes(entrant, case),
        }
        if found := [fault for fault, is_present in faults.items() if is_present]:
            raise SystemExit(f"{entrant.title} failed: {'; '.join(found)}.\n{case}\n{outcome}")


def _expected_purposes(entrant: Entrant, case: Case) -> set[str]:
    return {"reply"} if entrant.is_ours and case.is_verified else {"call", "reply"}


def _holds(result: Any, cells: list[Any]) -> bool:
    """No tool is told the figures, so one that returns them has run the query."""
    text = json.dumps(result, ensure_ascii=False)
    numbers = [float(number) for number in _NUMBER.findall(text)]
    return all(
        cell in text if isinstance(cell, str) else any(abs(number - float(cell)) < 0.005 for number in numbers)
        for cell in cells
    )
