"""The manual's pages, and the examples on them."""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "tools" / "README.md"])
_ASSIGNMENT = re.compile(r"[A-Z_]+=.*")


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page.relative_to(ROOT).as_posix()}:{self.line}"


@dataclass(frozen=True)
class Command:
    variables: dict[str, str]
    words: list[str]

    def __str__(self):
        return " ".join(self.words)

    def after(self, *start):
        """The other words, if it starts with these."""
        return self.words[len(start) :] if self.words[: len(start)] == list(start) else None


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(*languages):
    """With no language, all of them. An indented block has the empty one."""
    return [
        Example(page, token.map[0] + 1, token.info, token.content)
        for page in PAGES
        for token in tokens_of(page)
        if token.type in ("fence", "code_block") and (token.info in languages or not languages)
    ]


def inline(page, kind):
    return [child for token in tokens_of(page) for child in token.children or () if child.type == kind]


def command_of(words):
    """However the program is started, it is called `qwen-assistant` here, and any Python `python`."""
    words = words[1:] if words[0] == "export" else words
    count = next((n for n, word in enumerate(words) if not _ASSIGNMENT.fullmatch(word)), len(words))
    variables, words = dict(word.split("=", 1) for word in words[:count]), words[count:]
    words = [Path(word).name.replace("python3", "python") for word in words[:1]] + words[1:]
    if words[:2] == ["python", "run.py"] and words[2:3] != ["test"]:
        words = ["qwen-assistant", *words[2:]]
    return Command(variables, words)


def commands(text):
    lines = (shlex.split(line, comments=True) for line in text.replace("\\\n", " ").splitlines())
    return [command_of(words) for words in lines if words]


# What tests/docs/test_examples_run.py does not run, and why. Each is still checked against its options.
NOT_RUN = {
    r"qwen-assistant web\b": "the app's own tests start it",
    r"qwen-assistant init .*://": "it names the reader's own server; tests/sql/engines does the same on real ones",
    r"python run\.py test\b": "it is the run that this test is part of",
    r"python scripts/servers\.py ": "it installs database servers; CI starts the tests through it",
    r"python -m benchmarks\b": "it takes minutes or hours, on data that is not in the repository",
    r"python tools/own_agent\.py ": "it needs a script of tool calls, which a test of its own gives it",
    r"docker |echo .* >> \.env$": "it needs Docker, and its page says that it is untested",
    r"ruff |mypy$|lint-imports$": "CI runs it as a step of its own",
    r"$": "it only sets variables",
}


def is_run(command):
    return not any(re.match(pattern, str(command)) for pattern in NOT_RUN)
