"""Times indexing and search.

python -m benchmarks.index_speed FOLDER reindex 80    1,000 of KdConv's attractions, cut to that many characters
python -m benchmarks.index_speed FOLDER search 10000  that many passages, with random vectors
"""

import argparse
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil

from benchmarks.retrieval import attractions, squad, write_project
from qwen_assistant import QwenAssistant
from qwen_assistant.knowledge.calibration import EmbeddingCalibration
from qwen_assistant.knowledge.search import DocumentLibrary
from qwen_assistant.knowledge.store import DocumentIndexStore
from qwen_assistant.language.words import split_sentences
from qwen_assistant.models.embeddings import DEFAULT_EMBEDDING, embedder_named
from qwen_assistant.models.settings import ModelSettings
from qwen_assistant.project.project import Project

PASSAGES_A_FILE = 100
SENTENCES_A_PASSAGE = 5
QUESTIONS = 100


def timed(action: Callable[[], object]) -> np.ndarray:
    """Seconds on the clock, and of the processor, which a busy machine changes less."""
    started = np.array([time.perf_counter(), sum(os.times()[:4])])
    action()
    return np.array([time.perf_counter(), sum(os.times()[:4])]) - started


def shown(seconds: np.ndarray, form: str = "{:.2f} s") -> str:
    return f"{form.format(seconds[0])} (processor {form.format(seconds[1])})"


def reindex(data: Path, folder: Path, characters: int) -> None:
    pages = {f"p{n:04}.md": page[:characters] for n, page in enumerate(list(attractions(data).values())[:1000])}
    print(f"{len(pages):,} documents of {statistics.mean(map(len, pages.values())):.0f} characters")
    command = [sys.executable, "-m", "qwen_assistant", "index", "--project", str(folder)]
    edits = iter(pages)

    def after_an_edit(update: Callable[[], object]) -> np.ndarray:
        name = next(edits)
        (folder / "documents" / name).write_text(f"{pages[name]}（已修订）", encoding="utf-8")
        return timed(update)

    def run_command() -> None:
        subprocess.run(command, check=True, capture_output=True)

    write_project(folder, pages)
    first = timed(run_command)
    print(f"first build: {shown(first)}; nothing changed: {shown(timed(run_command))}")
    for name, update in {"command": run_command, "in process": Project(folder).library.update}.items():
        again = np.median([after_an_edit(update) for _ in range(5)], axis=0)
        print(f"one changed, {name}: {shown(again)}; of the first build {shown(again / first, '{:.2%}')}")


class RandomVectors:
    """Stands in for the default model on the corpus. Flat search takes as long whatever the vectors are."""

    name = identity = DEFAULT_EMBEDDING
    batch_size = 20_000

    def embed(self, texts: list[str], as_query: bool = False) -> np.ndarray:
        vectors = np.random.default_rng(len(texts)).standard_normal((len(texts), 384), dtype=np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def build(data: Path, folder: Path, count: int) -> None:
    """Passages of sentences drawn at random from CMRC and KdConv."""
    texts = [*squad(data, "cmrc2018_trial")[0].values(), *attractions(data).values()]
    sentences = [s.strip() for text in texts for s in split_sentences(text) if 20 < len(s) < 100 and "。" in s]
    draw = random.Random(0)
    sections = [f"# {n}\n\n{''.join(draw.sample(sentences, SENTENCES_A_PASSAGE))}" for n in range(count)]
    starts = range(0, count, PASSAGES_A_FILE)
    write_project(folder, {f"p{n}.md": "\n\n".join(sections[n : n + PASSAGES_A_FILE]) for n in starts})
    DocumentIndexStore(folder / "indexes").generation()
    real = EmbeddingCalibration.of(embedder_named(DEFAULT_EMBEDDING, ModelSettings(), None))
    DocumentIndexStore(folder / "indexes").set_calibration(DEFAULT_EMBEDDING, real.to_json())
    library = DocumentLibrary(folder / "documents", folder / "indexes", RandomVectors())
    print(f"built in {shown(timed(library.update))}. {library.update().summary}", flush=True)


def search(data: Path, folder: Path, count: int) -> None:
    # In a process of its own, so that its memory is not counted.
    builder = multiprocessing.Process(target=build, args=(data, folder, count))
    builder.start()
    builder.join()
    print(f"on disk: {(folder / 'indexes' / 'documents.sqlite').stat().st_size / 1e6:.0f} MB")
    with QwenAssistant.open(folder, model="none") as assistant:
        print(f"opening and a first search: {shown(timed(lambda: assistant.search('你好')))}")
        for name in ("cmrc2018_trial", "xquad.en"):
            questions = [question for question, _ in squad(data, name)[1][:QUESTIONS]]
            times = [1000 * timed(lambda q=question: assistant.search(q)) for question in questions]
            median, slow = (shown(part, "{:.0f} ms") for part in np.percentile(times, [50, 95], axis=0))
            print(f"{name}: median {median}; 95th percentile {slow}")
        print(f"resident memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", metavar="folder", type=Path, help="as for benchmarks.retrieval")
    parser.add_argument("what", choices=["reindex", "search"])
    parser.add_argument("size", type=int)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        {"reindex": reindex, "search": search}[options.what](options.data, Path(scratch), options.size)


if __name__ == "__main__":
    main()
