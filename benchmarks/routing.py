"""How often the right set of tools answers on park, and how long three slow tools take: python -m benchmarks.routing

routing_questions.jsonl is model-written and model-labelled.
"""

import argparse
import statistics
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import read_json
from qwen_assistant import QwenAssistant
from qwen_assistant.rules.reader import RuleBasedReader

_TODAY = "2026-12-26"


def score(assistant: QwenAssistant, file: Path, is_verbose: bool) -> None:
    """Every tool that was called counts, a first try that found nothing too."""
    results = []
    for case in read_json(file):
        answer = assistant.ask(case["question"])
        called = {item.tool for item in answer.evidence}
        results.append((len(set(case["tools"])) > 1, called == set(case["tools"]), answer.status == "answered"))
        if is_verbose and not all(results[-1][1:]):
            print(case["question"], case["tools"], sorted(called), answer.status, answer.text[:160], sep="\n    ")
    several = [is_right for has_parts, is_right, _ in results if has_parts]
    print(f"right tools: {sum(is_right for _, is_right, _ in results)} of {len(results)}")
    print(f"  of those with several parts: {sum(several)} of {len(several)}")
    print(f"right tools, and every part answered: {sum(all(result[1:]) for result in results)}")


def time_three_tools(assistant: QwenAssistant) -> None:
    answer = RuleBasedReader.answer

    def seconds(question: str) -> float:
        start = time.perf_counter()
        assistant.ask(question)
        return time.perf_counter() - start

    with patch.object(RuleBasedReader, "answer", lambda *arguments: (time.sleep(1), answer(*arguments))[1]):
        one, three = (
            statistics.median(seconds(question) for _ in range(5))
            for question in ("下周六会下雨吗", "下周六人多吗，会下雨吗，能带吃的吗")
        )
    print(f"one tool of 1 s: {one:.2f} s; three: {three:.2f} s; ratio {three / one:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="?", type=Path, default=Path(__file__).with_name("routing_questions.jsonl"))
    parser.add_argument("--model", default="none")
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    options = parser.parse_args()
    with QwenAssistant.open("park", model=options.model, today=_TODAY) as assistant:
        score(assistant, options.questions, options.verbose)
        time_three_tools(assistant)


if __name__ == "__main__":
    main()
