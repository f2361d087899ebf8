"""The tutorial's project, with both of its exports."""

from qwen_assistant import create_project
from tests.support.manual import ROOT

_FILES = {"en": ("sales", "GB"), "zh": ("销售", "CN")}


def write_tutorial(folder, language):
    name, country = _FILES[language]
    sources = (ROOT / "sample_db" / "tutorial" / f"{name}{end}.csv" for end in ("", "_2026-08-23"))
    first, second = (file.read_text(encoding="utf-8-sig") for file in sources)
    (both := folder / f"{name}.csv").write_text(first + second.partition("\n")[2], encoding="utf-8")
    create_project(folder / "project", db=[both], country=country)
    return folder / "project"
