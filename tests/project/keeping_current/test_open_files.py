"""Changes to a project that is open elsewhere, with Windows' refusals simulated."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from qwen_assistant import QwenAssistant, files
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.project.document_adding import add_documents
from qwen_assistant.project.project import Project
from tests.support.clock import StoppedClock
from tests.support.orders import FEBRUARY, catalog, command, total, write
from tests.support.windows import like_windows  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the simulation reads /proc")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(files, "BRIEF_WAIT_SECONDS", 0)
    monkeypatch.setattr(files, "LONG_WAIT_SECONDS", 0)


def total_in(assistant):
    return assistant.sql("SELECT sum(amount) FROM orders").rows[0][0]


def contents():
    return {file: file.read_bytes() for file in Path("p").rglob("*") if file.is_file() and file.name != ".lock"}


def test_import_remove_and_undo_while_the_project_is_open():
    with QwenAssistant.open("p", model="none") as assistant:
        assert total_in(assistant) == 100
        assert command("import", write("orders.csv", FEBRUARY), "--update") == 0
        assert total_in(assistant) == 103
        assert command("remove", "orders") == 0
        assert assistant.sql("SELECT 1").rows == [(1,)] and not catalog().tables
        assert command("undo") == 0
        assert total_in(assistant) == 103
    assert sorted(path.name for path in Path("p").glob("*.duckdb*")) == ["tables.duckdb"]
    assert not Path("p", files.PENDING).exists()


@pytest.mark.slow
def test_an_import_gets_through_while_questions_never_pause():
    is_over = Event()

    def keep_asking(_):
        seen = {total_in(assistant)}
        while not is_over.is_set():
            seen.add(total_in(assistant))
        return seen | {total_in(assistant)}

    with QwenAssistant.open("p", model="none") as assistant, ThreadPoolExecutor(2) as threads:
        assert total_in(assistant) == 100
        asked = threads.map(keep_asking, range(2))
        try:
            assert command("import", write("orders.csv", FEBRUARY), "--update") == 0
        finally:
            is_over.set()
        assert set().union(*asked) - {100} == {103}


@pytest.mark.parametrize("change", [("import", "shops.csv"), ("remove", "orders")])
def test_a_database_that_another_program_keeps_open_is_named_and_nothing_changes(impatient, capsys, change):
    write("shops.csv", ["Leeds,north"], "shop,region")
    before = contents()
    with Path("p/tables.duckdb").open("rb"):
        assert command(*change) == 1
    assert "tables.duckdb is open in another program" in capsys.readouterr().err
    assert contents() == before
    assert command(*change) == 0


def test_a_file_that_is_open_for_a_moment_is_waited_for(monkeypatch):
    clock = StoppedClock(monkeypatch, files)

    def sleep(seconds):
        clock.elapsed += seconds
        if clock.elapsed >= 0.5:
            scanned.close()

    clock.sleep = sleep
    with Path("p/catalog.yaml").open("rb") as scanned:
        assert command("import", write("shops.csv", ["Leeds,north"], "shop,region")) == 0
        assert scanned.closed
    assert list(catalog().tables) == ["orders", "shops"]


def test_a_change_that_is_half_in_place_is_kept_and_completed(impatient, capsys):
    with Path("p/catalog.yaml").open("rb"):
        assert command("remove", "orders") == 1
        assert command("sql", "SELECT 1") == 1
    assert capsys.readouterr().err.count("catalog.yaml is open in another program") == 2
    assert not catalog().tables
    assert command("undo") == 0 and total() == 100


def test_after_a_kill_the_earlier_data_answers_until_the_file_is_closed(impatient, monkeypatch):
    with Path("p/tables.duckdb").open("rb"):
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(files, "_finish_or_withdraw", lambda *_: sys.exit())
            command("import", write("orders.csv", FEBRUARY), "--update")
        with closing(Project("p", "none")) as project:
            assert project.database.all_rows("SELECT sum(amount) FROM orders").rows == [(100,)]
            finding = next(diagnose(project))
    assert finding.state == "limited" and "tables.duckdb, which is open in another program" in finding.detail
    assert total() == 103


def test_a_document_that_is_open_is_named_and_kept(impatient, project, capsys):
    Path("rules.md").write_text("Refunds take ten days.")
    with closing(Project(project)) as opened:
        add_documents(opened, [Path("rules.md")])
    with Path("p/documents/rules.md").open("rb"):
        assert command("remove", "rules.md") == 1
    assert "rules.md is open in another program" in capsys.readouterr().err
    assert Path("p/documents/rules.md").exists()
