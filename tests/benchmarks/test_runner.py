import re
from pathlib import Path

import pytest

from benchmarks import __main__ as runner
from benchmarks import needs
from benchmarks.suite import Benchmark, suite

ROOT = Path(__file__).parents[2]
SUITE = suite(Path("DATA"))
EVERY = [benchmark for kind in SUITE.values() for benchmark in kind]


def test_the_command_knows_every_benchmark():
    folder = ROOT / "benchmarks"
    programs = {file.stem for file in folder.glob("*.py") if '__name__ == "__main__"' in file.read_text("utf-8")}
    packages = {file.parent.name for file in folder.glob("*/__main__.py")}
    assert {benchmark.module for benchmark in EVERY} == programs - {"__main__"} | packages
    assert len({benchmark.name for benchmark in EVERY}) == len(EVERY)


def test_the_page_of_figures_names_every_benchmark():
    index = (ROOT / "docs" / "benchmarks.md").read_text(encoding="utf-8").partition("\n## ")[0]
    names = [name for line in index.splitlines() if line.startswith("| [") for name in re.findall("`(.+?)`", line)]
    assert runner.chosen(SUITE, names, []) == EVERY


@pytest.fixture
def rerun(tmp_path, monkeypatch, capsys):
    """Runs the command on a checkout of tiny benchmarks."""
    programs = {
        "echo": "import os, sys; print(sys.argv[1:], [os.getenv(name) for name in ('SIZE', 'QWEN_ASSISTANT_MODEL')])",
        "broken": "raise SystemExit('It broke.')",
    }
    (tmp_path / "benchmarks").mkdir()
    for name, text in {"__init__": "", **programs}.items():
        (tmp_path / "benchmarks" / f"{name}.py").write_text(text)

    def tiny_suite(data):
        accuracy = [Benchmark("broken", "broken"), Benchmark("no-data", "echo", needs=[needs.data(data / "absent")])]
        return {"accuracy": accuracy, "speed": [Benchmark("echo", "echo", [data, "-x"], variables={"SIZE": "3"})]}

    monkeypatch.setattr(runner, "CHECKOUT", tmp_path)
    monkeypatch.setattr(runner, "suite", tiny_suite)
    monkeypatch.setenv("QWEN_ASSISTANT_MODEL", "dashscope:qwen-plus")
    return lambda *arguments: (runner.main([str(tmp_path), *arguments]), capsys.readouterr().out)


def test_it_goes_on_after_a_failure_and_a_skip_and_then_fails(rerun, tmp_path):
    code, out = rerun()
    assert code == 1
    assert "It broke." in out and f"skipped: it needs {tmp_path / 'absent'}" in out
    assert "1 ran, 1 failed, 1 skipped" in out
    output = (tmp_path / "benchmarks" / "results" / "echo.txt").read_text().splitlines()
    assert output == [f"$ SIZE=3 python -m benchmarks.echo {tmp_path} -x", f"{[str(tmp_path), '-x']} ['3', None]"]


@pytest.mark.parametrize(
    ("arguments", "code", "summary"),
    [
        (["--only", "speed"], 0, "1 ran, 0 failed, 0 skipped"),
        (["--skip", "bro*"], 0, "1 ran, 0 failed, 1 skipped"),
        (["--only", "no-data"], 1, "0 ran, 0 failed, 1 skipped"),
    ],
)
def test_some_can_be_picked(rerun, arguments, code, summary):
    found, out = rerun(*arguments)
    assert found == code and summary in out


def test_the_list_runs_nothing_and_says_what_is_lacking(rerun, tmp_path):
    code, out = rerun("--list")
    assert code == 0 and f"lacks {tmp_path / 'absent'}" in out and "python -m benchmarks.broken" in out
    assert not (tmp_path / "benchmarks" / "results").exists()


def test_a_name_that_fits_nothing_is_a_wrong_call(rerun, capsys):
    with pytest.raises(SystemExit, match="2"):
        rerun("--only", "ecko")
    assert "No benchmark is called 'ecko'" in capsys.readouterr().err
