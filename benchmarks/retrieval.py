"""Scores document search on public questions: python -m benchmarks.retrieval FOLDER [SET...]

Figures are given for the even questions, on which the weights were set, for the odd ones, and for all.
QWEN_ASSISTANT_EMBEDDING chooses the model.
"""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.common import read_json
from qwen_assistant import QwenAssistant

Documents = dict[str, str]
Questions = list[tuple[str, str]]
PARAGRAPHS_AN_ARTICLE = 5


def write_project(folder: Path, documents: Documents) -> Path:
    (folder / "documents").mkdir(parents=True, exist_ok=True)
    (folder / "assistant.toml").write_text('version = 1\nname = "benchmark"\n[documents]\nfolder = "documents"\n')
    (folder / "catalog.yaml").write_text("version: 2\n")
    for name, text in documents.items():
        (folder / "documents" / name).write_text(text, encoding="utf-8")
    return folder


def squad(data: Path, name: str) -> tuple[Documents, Questions]:
    """A file for each paragraph, with no title, and a name that gives nothing away."""
    articles = read_json(data / f"{name}.json")["data"]
    paragraphs = {f"p{n:04}.txt": p for n, p in enumerate(p for article in articles for p in article["paragraphs"])}
    questions = [(pair["question"], file) for file, paragraph in paragraphs.items() for pair in paragraph["qas"]]
    return {file: paragraph["context"] for file, paragraph in paragraphs.items()}, questions


def attractions(data: Path) -> dict[str, str]:
    """Each of KdConv's attractions as Markdown, under its name."""
    pages = {}
    for name, facts in read_json(data / "kdconv_attractions.json").items():
        lines = dict.fromkeys(value if key == "Information" else f"{key}：{value}" for _, key, value in facts)
        pages[name] = "\n\n".join([f"# {name}", *lines])
    return pages


def kdconv(data: Path) -> tuple[Documents, Questions]:
    """Only the questions that name their attraction: the rest need the dialogue."""
    pages = attractions(data)
    files = {name: f"p{n:04}.md" for n, name in enumerate(pages)}
    asked = [case for case in read_json(data / "kdconv_questions.jsonl") if case["names_entity"]]
    questions = [(case["question"], files.get(case["gold"][0][0], "")) for case in asked]
    return {files[name]: page for name, page in pages.items()}, questions


def across(data: Path, asked: str, written: str) -> tuple[Documents, Questions]:
    return squad(data, f"xquad.{written}")[0], squad(data, f"xquad.{asked}")[1]


def mixed(data: Path) -> tuple[Documents, Questions]:
    """Every other article is in Chinese and the rest in English. English questions ask about the Chinese ones."""
    (chinese, _), (english, questions) = squad(data, "xquad.zh"), squad(data, "xquad.en")
    chosen = {file: text for n, (file, text) in enumerate(chinese.items()) if n // PARAGRAPHS_AN_ARTICLE % 2}
    return english | chosen, [(question, file) for question, file in questions if file in chosen]


# Each set's project, which some share, and its contents.
SEARCHES: dict[str, tuple[str, Callable[[Path], tuple[Documents, Questions]]]] = {
    "cmrc": ("cmrc", partial(squad, name="cmrc2018_trial")),
    "xquad-zh": ("zh", partial(squad, name="xquad.zh")),
    "xquad-en": ("en", partial(squad, name="xquad.en")),
    "en-on-zh": ("zh", partial(across, asked="en", written="zh")),
    "zh-on-en": ("en", partial(across, asked="zh", written="en")),
    "mixed": ("mixed", mixed),
    "kdconv": ("kdconv", kdconv),
}


def report(name: str, outcomes: list[bool]) -> None:
    parts = (outcomes[::2], outcomes[1::2], outcomes)
    shares = "  ".join(f"{sum(part) / len(part):6.1%}" for part in parts)
    print(f"{name:28} {shares}  {sum(outcomes)}/{len(outcomes)}", flush=True)


def score_search(name: str, data: Path, work: Path) -> None:
    project, load = SEARCHES[name]
    documents, questions = load(data)
    with QwenAssistant.open(write_project(work / project, documents), model="none") as assistant:
        # One of CMRC's questions is blank, and counts as a miss.
        found = [assistant.search(question, k=1) if question.strip() else [] for question, _ in questions]
    report(name, [[p.source for p in first] == [file] for first, (_, file) in zip(found, questions, strict=True)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="folder", type=Path, help="holds CMRC 2018, XQuAD and KdConv")
    parser.add_argument("sets", nargs="*", default=list(SEARCHES), help=", ".join(SEARCHES))
    parser.add_argument("--keep", type=Path, help="a folder for the projects, so that a second run embeds nothing")
    options = parser.parse_args()
    print(f"{'':28}   even     odd     all")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.sets:
            score_search(name, options.data, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
