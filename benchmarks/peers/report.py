"""The Markdown table."""

import json
from typing import Any

from qwen_agent.utils.tokenization_qwen import count_tokens

from benchmarks.peers.entrants import Entrant
from benchmarks.peers.scenarios import Record, Scenario

Results = dict[Scenario, dict[Entrant, Record]]
_WAYS = {"in_threads": "with a thread each", "gathered": "with asyncio.gather"}


def report(entrants: list[Entrant], results: Results) -> str:
    rows = [["Per question", *(entrant.title for entrant in entrants)], ["---", *["---:"] * len(entrants)]]
    for is_verified in sorted({scenario.is_verified for scenario in results}):
        part = {scenario: records for scenario, records in results.items() if scenario.is_verified == is_verified}
        rows += [[scenario.title, *(_time(e, records) for e in entrants)] for scenario, records in part.items()]
        calls, tokens = zip(*(_usage([records[e] for records in part.values()]) for e in entrants), strict=True)
        suffix = ", verified" if is_verified else ""
        rows += [[f"Model calls{suffix}", *calls], [f"Prompt tokens{suffix}", *tokens]]
    table = [f"| {' | '.join(row)} |" for row in rows]
    legend = "Times are medians. In brackets: our time over the faster peer's, so under 1 is faster."
    return "\n".join([*table, "", legend, *_ways_tried(results)])


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f} ms"


def _time(entrant: Entrant, records: dict[Entrant, Record]) -> str:
    best = records[entrant].best
    peers = [record.best for other, record in records.items() if not other.is_ours]
    return _milliseconds(best) + (f" ({best / min(peers):.2f})" if entrant.is_ours and peers else "")


def _usage(records: list[Record]) -> tuple[str, str]:
    questions = sum(record.questions for record in records)
    requests = [request for record in records for request in record.requests]
    return f"{len(requests) / questions:.1f}", f"{sum(map(_prompt_tokens, requests)) / questions:,.0f}"


def _prompt_tokens(request: dict[str, Any]) -> int:
    """Only what a model reads: the clients differ in the empty fields that they send."""
    messages = request["messages"]
    texts = [message.get("content") or "" for message in messages]
    texts += [call["function"]["arguments"] for message in messages for call in message.get("tool_calls") or ()]
    texts += [json.dumps(tool, ensure_ascii=False) for tool in request.get("tools", ())]
    return sum(map(count_tokens, texts))


def _ways_tried(results: Results) -> list[str]:
    return [
        f"{entrant.title} at '{scenario.title}' is the better of "
        + " and ".join(f"{_milliseconds(median)} {_WAYS[way]}" for way, median in record.medians.items())
        + "."
        for scenario, records in results.items()
        for entrant, record in records.items()
        if len(record.medians) > 1
    ]
