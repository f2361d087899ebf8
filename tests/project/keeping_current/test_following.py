"""`import` with no file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from qwen_assistant import create_project
from qwen_assistant.ingest.updating import corrections
from qwen_assistant.project.undoing import undo_steps
from tests.support.orders import FEBRUARY, JANUARY, catalog, command, total, write

BY_DAY = "day,amount"


def test_a_changed_file_is_taken_in_and_no_row_is_deleted(project, capsys):
    assert command("import") == 0
    assert "No file of a table has changed" in capsys.readouterr().out
    for file in (["104,2026-01-31,York,45", *FEBRUARY], [], FEBRUARY):
        write("orders.csv", file)
        assert command("import") == 0
        assert total() == 108
    assert len(undo_steps(project)) == 1
    Path("orders.csv").unlink()
    assert command("import") == 0
    assert "orders.csv is gone" in capsys.readouterr().err


@pytest.mark.parametrize("has_key", [True, False])
def test_a_changed_file_keeps_another_files_corrections(capsys, has_key):
    def export(name, lines):
        return write(name, lines) if has_key else write(name, [x.partition(",")[2] for x in lines], "day,shop,amount")

    def follow(*lines):
        export("fees.csv", lines)
        return command("import"), total("fees")

    assert command("import", export("fees.csv", JANUARY)) == 0
    fix = export("fixes/fees.csv", [JANUARY[2], "104,2026-01-31,York,45"])
    assert command("import", fix, "--update") == 0
    assert follow(*JANUARY, FEBRUARY[0]) == (0, 106)
    assert "stay as fees.csv corrected them" in capsys.readouterr().err
    # Its own corrections are taken, again and again.
    assert follow("101,2026-01-30,Leeds,11", *JANUARY[1:], *FEBRUARY) == (0, 109)
    assert follow("101,2026-01-30,Leeds,12", *JANUARY[1:], *FEBRUARY) == (0, 110)
    assert command("undo") == 0
    assert (command("import"), total("fees")) == (0, 110)
    # Nobody but the owner knows which of two corrections is right.
    assert follow(*JANUARY[:3], "104,2026-01-31,York,50") == (1, 110)
    assert "could undo that" in capsys.readouterr().err
    assert (command("import", "fees.csv", "--update"), total("fees")) == (0, 113)
    assert follow(*JANUARY[:3], "104,2026-01-31,York,60") == (0, 123)


@pytest.mark.parametrize(("remembered", "outcome"), [(1, (0, 115)), (0, (1, 108))])
def test_an_earlier_export_does_not_undo_a_later_ones_correction(monkeypatch, remembered, outcome):
    monkeypatch.setattr(corrections, "_MAX_REMEMBERED", remembered)
    write("exports/fees 2026-01.csv", JANUARY)
    assert command("import", "exports", "--table", "fees") == 0
    write("exports/fees 2026-02.csv", ["104,2026-01-31,York,45", *FEBRUARY])
    assert (command("import"), total("fees")) == (0, 108)
    write("exports/fees 2026-01.csv", [*JANUARY, "100,2026-01-29,York,7"])
    assert (command("import"), total("fees")) == outcome
    write("exports/fees 2026-01.csv", [*JANUARY[:3], "104,2026-01-31,York,45", "100,2026-01-29,York,7"])
    assert (command("import"), total("fees")) == (0, 115)


def test_a_changed_file_does_not_replace_a_row_that_was_appended_to_its_day():
    days = ["2026-01-01,1", "2026-01-02,2", "2026-01-02,3"]
    assert command("import", write("tills.csv", days, BY_DAY)) == 0
    assert command("import", write("late.csv", ["2026-01-02,40"], BY_DAY), "--table", "tills", "--append") == 0
    write("tills.csv", [*days, "2026-01-03,500"], BY_DAY)
    assert (command("import"), total("tills")) == (0, 546)
    write("tills.csv", [*days, "2026-01-02,7", "2026-01-03,500"], BY_DAY)
    assert (command("import"), total("tills")) == (1, 546)


def test_a_folders_new_files_are_taken_in_though_one_is_bad(capsys):
    write("exports/fees 2026-01.csv", JANUARY)
    create_project("q", "exports")
    write("exports/fees 2026-02.csv", ["104,2026-01-31,York,45", *FEBRUARY])
    write("exports/shops.csv", ["Leeds,north"], "shop,region")
    Path("exports/broken.parquet").write_text("nothing", encoding="utf-8")
    write("exports/doubtful.csv", ["03/04/2026,1"], BY_DAY)
    assert command("import", project="q") == 1
    assert capsys.readouterr().err.count("Error: ") == 2
    assert (list(catalog("q").tables), total("fees 2026-01", "q")) == (["fees 2026-01", "shops"], 108)
    Path("exports/broken.parquet").unlink()
    assert command("import", "exports/doubtful.csv", "--date-order", "dmy", project="q") == 0
    assert command("import", project="q") == 0


def test_another_shops_or_months_file_does_not_overwrite_rows(capsys):
    write("tills/east.csv", ["2026-01-01,1"], BY_DAY)
    write("pay/pay Jan.csv", ["7,2020-05-01,100", "8,2021-06-01,200"], "staff_id,hire_date,amount")
    assert command("import", "tills", "--table", "tills") == command("import", "pay") == 0
    write("tills/west.csv", ["2026-01-01,2"], BY_DAY)
    write("pay/pay Feb.csv", ["7,2020-05-01,110", "8,2021-06-01,200"], "staff_id,hire_date,amount")
    assert command("import") == 1
    assert capsys.readouterr().err.count("may be an export of something else") == 2
    assert (total("tills"), total("pay Jan")) == (1, 300)


def test_a_new_shops_file_is_refused_with_advice_that_works(capsys):
    header = "day,shop,amount"
    write("tills/all.csv", ["2026-01-01,Leeds,1", "2026-01-01,York,2"], header)
    assert command("import", "tills", "--table", "tills") == 0
    file = write("tills/east.csv", ["2026-01-01,East,4"], header)
    assert command("import") == 1
    error = capsys.readouterr().err
    assert all(words in error for words in ("east.csv", "--key day --key shop", '--table "tills" --update'))
    assert command("import", file, "--table", "tills", "--update", "--key", "day", "--key", "shop") == 0
    assert (command("import"), total("tills")) == (0, 7)


def test_a_folders_copy_or_bare_header_makes_no_table():
    write("exports/fees_2026-01.csv", JANUARY)
    write("exports/fees_2026-02.csv", FEBRUARY)
    create_project("q", "exports")
    write("exports/fees_2026-02 (1).csv", FEBRUARY)
    write("exports/fees_2026-03.csv", [])
    assert command("import", project="q") == 0
    assert list(catalog("q").tables) == ["fees_2026-01", "fees_2026-02"]
    write("exports/fees_2026-03.csv", ["107,2026-03-01,York,9"])
    assert (command("import", project="q"), total("fees_2026-03", "q")) == (0, 9)


def test_one_table_of_a_database_does_not_hold_up_the_others(capsys):
    def change(script):
        with closing(sqlite3.connect("till.db")) as source:
            source.executescript(script)

    change("CREATE TABLE fees (id INT PRIMARY KEY, amount INT); CREATE TABLE tips (amount INT)")
    change("INSERT INTO fees VALUES (5, 1); INSERT INTO tips VALUES (2)")
    assert command("import", "till.db") == 0
    change("DELETE FROM fees; INSERT INTO fees VALUES (6, 10); UPDATE tips SET amount = 3")
    assert command("import") == command("import") == 1
    assert "tips has neither a key nor dates" in capsys.readouterr().err
    assert (total("fees"), total("tips")) == (11, 2)


def test_what_was_removed_or_replaced_is_no_longer_followed():
    assert command("import", write("fees.csv", JANUARY)) == command("remove", "fees") == 0
    assert command("import", write("new/orders.csv", FEBRUARY), "--replace") == 0
    for name in ("fees.csv", "orders.csv"):
        write(name, JANUARY[:3])
    assert command("import") == 0
    assert (list(catalog().tables), total()) == (["orders"], 3)


def test_a_project_that_is_moved_alone_still_follows_its_file(tmp_path):
    create_project("q", write("fees.csv", JANUARY))
    moved = shutil.move("q", tmp_path / "q")
    write("fees.csv", FEBRUARY)
    assert command("import", "--dry-run", project=moved) == 0
    assert total("fees", moved) == 100
    assert command("import", project=moved) == 0
    assert total("fees", moved) == 103
