"""Whether the park cites the right document, and none for what it lacks: python -m benchmarks.citing FOLDER

park_questions.jsonl is model-written and model-labelled. QWEN_ASSISTANT_EMBEDDING chooses the model.
"""

import argparse
from pathlib import Path

from benchmarks.common import read_json
from qwen_assistant import QwenAssistant

LANGUAGES = ("zh", "en")


def cited(assistant: QwenAssistant, question: str) -> list[str]:
    evidence = assistant.ask(question).to_dict()["evidence"]
    return [passage["source"] for item in evidence for passage in item.get("passages", ())]


def report(name: str, outcomes: list[bool]) -> None:
    print(f"{name}: {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.1%})", flush=True)


def score_banking(assistant: QwenAssistant, folder: Path) -> None:
    intents, splits = read_json(folder / "clinc150_domains.json")["banking"], read_json(folder / "clinc150.json")
    for split in ("val", "test"):
        questions = [text for text, intent in splits[split] if intent in intents]
        report(f"banking, {split}, nothing cited", [not cited(assistant, text) for text in questions])


def score_park(assistant: QwenAssistant) -> None:
    cases = read_json(Path(__file__).with_name("park_questions.jsonl"))
    for name, is_held_back in (("tuned on", False), ("held back", True)):
        chosen = [case for case in cases if case.get("held_back", False) == is_held_back]
        for language in LANGUAGES:
            firsts = [cited(assistant, case[language])[:1] == [case["source"]] for case in chosen if case["source"]]
            report(f"park, {name}, {language}, the right file first", firsts)
        uncovered = [case[language] for language in LANGUAGES for case in chosen if not case["source"]]
        report(f"park, {name}, not covered, nothing cited", [not cited(assistant, text) for text in uncovered])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds clinc150.json and clinc150_domains.json")
    folder = parser.parse_args().folder
    with QwenAssistant.open("park", model="none", today="2026-03-31") as assistant:
        score_banking(assistant, folder)
        score_park(assistant)


if __name__ == "__main__":
    main()
