"""What several benchmarks read, make or look for."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from qwen_assistant import create_project
from qwen_assistant.answer import Answer, TableEvidence
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import SETTINGS_FILE


def read_json(file: Path) -> Any:
    """A .jsonl file gives a list."""
    text = file.read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()] if file.suffix == ".jsonl" else json.loads(text)


def table_of(answer: Answer) -> TableEvidence | None:
    return next((item for item in answer.evidence if isinstance(item, TableEvidence)), None)


@contextmanager
def drafted_project(
    database: Path | list[Path], model: str, today: str | None = None, docs: Path | None = None
) -> Iterator[Project]:
    """As `init` makes it. Only rows are scored, so no model words the replies."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = create_project(
            Path(scratch, "project"), database, docs, country="CN", time_zone="Asia/Shanghai"
        ).folder
        with (folder / SETTINGS_FILE).open("a", encoding="utf-8") as settings:
            settings.write(f'\n[models]\ndefault = {json.dumps(model)}\nsummarizer = "none"\n')
        with closing(Project(folder, today=today)) as project:
            yield project
