"""Times the embedded model's questions, and watches its memory: python -m benchmarks.embedded_speed FOLDER

FOLDER is one of benchmarks/trades. The model reads every question, each in a new conversation. One more is asked after
opening the project again, as a second `ask` would.
"""

import argparse
import os
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import psutil

from benchmarks.common import read_json
from benchmarks.shop_talk import sources_in
from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.models import embedded_backend
from qwen_assistant.models.downloads import STAND_BY


@dataclass(frozen=True)
class Reading:
    seconds: float
    cpu_seconds: float
    megabytes: float


def model_servers() -> list[psutil.Process]:
    return [child for child in psutil.Process().children() if "llama_server" in " ".join(child.cmdline())]


def cpu_seconds() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in (psutil.Process(), *model_servers()))


def measure(assistant: QwenAssistant, question: str, label: object) -> Reading:
    began, cpu_before = time.perf_counter(), cpu_seconds()
    answer = assistant.ask(question, routing_mode="llm_only")
    (server,) = model_servers()
    reading = Reading(time.perf_counter() - began, cpu_seconds() - cpu_before, server.memory_info().rss / 1e6)
    print(
        f"{label}: {reading.seconds:.1f} s, {reading.cpu_seconds:.1f} s of CPU, model {reading.megabytes:.0f} MB, "
        f"assistant {psutil.Process().memory_info().rss / 1e6:.0f} MB, {answer.usage.model_calls} calls, "
        f"{answer.usage.prompt_tokens} + {answer.usage.completion_tokens} tokens, {answer.status}",
        *answer.notices,
        flush=True,
    )
    return reading


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default=f"local:{STAND_BY.name}")
    parser.add_argument("--questions", type=int, default=30)
    options = parser.parse_args()
    items = read_json(options.folder / "questions.jsonl")[: options.questions + 1]
    *questions, last = (item["question"] for item in items)
    # A busy machine is to be measured, not given up on.
    os.environ["QWEN_ASSISTANT_MODEL_TIMEOUT"] = "900"
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as nothing_saved:
        folder = create_project(Path(scratch, "project"), sources_in(options.folder, Path(scratch))).folder
        with patch.object(embedded_backend, "saved_prompts_folder", lambda: Path(nothing_saved)):
            with QwenAssistant.open(folder, model=options.model, today="2026-06-17") as assistant:
                first, *later = (measure(assistant, question, n) for n, question in enumerate(questions, 1))
            with QwenAssistant.open(folder, model=options.model, today="2026-06-17") as assistant:
                reopened = measure(assistant, last, "opened again")
        print(f"Saved on disk: {sum(file.stat().st_size for file in Path(nothing_saved).iterdir()) / 1e6:.0f} MB")
    for name, readings in {"Second": later[:1], "Median of the later ones": later, "Opened again": [reopened]}.items():
        clock = statistics.median(reading.seconds for reading in readings) / first.seconds
        cpu = statistics.median(reading.cpu_seconds for reading in readings) / first.cpu_seconds
        print(f"{name}: {clock:.2f} of the first's time, {cpu:.2f} of its CPU time")
    print(f"The model's memory: {first.megabytes:.0f} MB after the first, {later[-1].megabytes:.0f} MB after the last")


if __name__ == "__main__":
    main()
