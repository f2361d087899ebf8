"""A second month's file, through the `import` command."""

import json
import os
import pty
import subprocess

import duckdb
import pytest

from qwen_assistant import QwenAssistant
from tests.support.commands import COMMAND
from tests.support.orders import FEBRUARY, HEADER, JANUARY, catalog, command, rows, total, write

OVERLAP = ["103,2026-01-31,Leeds,30", "104,2026-01-31,York,45", *FEBRUARY]


@pytest.mark.parametrize(("file", "loss", "after"), [(FEBRUARY, "4 rows from 2026-01-30", 3), ([], "no rows", None)])
def test_earlier_periods_are_lost_only_when_replace_says_so(capsys, file, loss, after):
    write("orders.csv", file)
    assert command("import", "orders.csv") == 1
    assert loss in capsys.readouterr().err
    assert total() == 100
    assert command("import", "orders.csv", "--replace") == 0
    assert loss in capsys.readouterr().err
    assert total() == after
    assert command("undo") == 0
    assert total() == 100


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "code", "after"), [(b"y\n", 0, 103), (b"\n", 1, 100)])
def test_a_terminal_is_offered_to_add_the_rows(typed, code, after):
    own, theirs = pty.openpty()
    os.write(own, typed)
    words = [*COMMAND, "import", write("orders.csv", FEBRUARY), "--project", "p"]
    assert subprocess.run(words, stdin=theirs, stdout=theirs, stderr=theirs, timeout=60).returncode == code
    assert b"Add the file's rows to the table instead? [y/N]" in os.read(own, 10_000)
    assert total() == after


def test_an_update_is_counted_before_and_after(capsys):
    write("orders.csv", OVERLAP)
    assert command("import", "orders.csv", "--update", "--dry-run") == 0
    assert "updated by order_id: 2 added, 1 changed, 1 unchanged, making 6 rows" in capsys.readouterr().out
    assert total() == 100
    assert command("import", "orders.csv", "--update", "--json") == 0
    (table,) = json.loads(capsys.readouterr().out)["tables"]
    assert [table[name] for name in ("added", "changed", "unchanged", "rows", "key")] == [2, 1, 1, 6, ["order_id"]]
    assert total() == 108


def test_an_id_that_starts_again_keeps_every_month_and_is_no_longer_trusted():
    for month in (1, 2, 3):
        file = write("fees.csv", [f"{n},2026-0{month}-0{n},{month * n}" for n in (1, 2)], "id,day,amount")
        assert command("import", file, "--update") == 0
    assert total("fees") == 18
    assert catalog().tables["fees"].primary_key == []


def test_a_key_is_remembered():
    assert command("import", write("fees.csv", ["2026-01-01,a,1"], "day,shop,amount")) == 0
    write("fees.csv", ["2026-01-01,b,2"], "day,shop,amount")
    assert command("import", "fees.csv", "--update") == 1
    assert command("import", "fees.csv", "--update", "--key", "day", "--key", "shop") == 0
    assert command("import", write("fees.csv", ["2026-01-01,c,4"], "day,shop,amount"), "--update") == 0
    assert total("fees") == 7


def test_a_status_that_first_comes_in_an_update_is_left_out_of_totals():
    header = f"{HEADER},status"
    assert command("import", write("orders.csv", [f"{row},paid" for row in JANUARY], header)) == 0
    assert command("import", write("orders.csv", [f"{JANUARY[0]},cancelled"], header), "--update") == 0
    with QwenAssistant.open("p", model="none") as assistant:
        assert assistant.ask("total amount").to_dict()["evidence"][0]["rows"] == [[90]]


def test_next_months_file_finds_its_table_and_another_file_does_not(capsys):
    files = [write("fees Jan 2026.csv", JANUARY), write("fees Feb 2026.csv", OVERLAP), write("budget.csv", JANUARY)]
    assert command("import", *files, "--update") == 0
    assert list(catalog().tables) == ["orders", "fees Jan 2026", "budget"]
    assert (total("fees Jan 2026"), catalog().tables["fees Jan 2026"].names) == (108, ["fees"])
    assert "budget is a table of its own, though it has the columns of orders" in capsys.readouterr().err


def test_a_renamed_column_is_matched_so_that_an_approved_query_still_runs(approved, capsys):
    write("orders.csv", [*JANUARY, *FEBRUARY], HEADER.replace("amount", "net"))
    assert command("import", "orders.csv", "--replace") == 1
    assert f"'amount', which the approved query '{approved}' names" in capsys.readouterr().err
    assert command("import", "orders.csv", "--match", "net=amount") == 0
    assert command("import", "orders.csv") == 0
    with QwenAssistant.open("p", model="none") as assistant:
        (evidence,) = assistant.ask(approved).to_dict()["evidence"]
    assert (evidence["method"], evidence["rows"]) == ("verified", [[103]])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["orders.csv", "--key", "day"], "go with --update"),
        (["orders.csv", "--update", "--key", "nope"], "'nope' is no column"),
        (["orders.csv", "--update", "--replace"], "not allowed with"),
        (["orders.csv", "--match", "amount"], "FILE_COLUMN=TABLE_COLUMN"),
        (["orders.csv", "--match", "nope=amount"], "'nope', which is no column"),
        (["--replace"], "Give a file"),
    ],
)
def test_a_wrong_call(capsys, arguments, cause):
    assert command("import", *arguments) == 2
    assert cause in capsys.readouterr().err


def test_a_record_of_imports_of_version_1_keeps_its_options(capsys):
    content = '{"orders": {"origin": "orders.csv", "options": {"date_order": "dmy"}}}'
    with duckdb.connect("p/tables.duckdb") as connection:
        connection.execute(
            "CREATE OR REPLACE TABLE qwen_assistant.imports AS SELECT 1 AS version, ? AS content", [content]
        )
    assert command("import") == 2
    assert "by name, once" in capsys.readouterr().err
    assert command("import", write("orders.csv", ["105,01/02/2026,York,1"]), "--update") == 0
    assert rows("SELECT max(day)::TEXT, count(*) FROM orders") == [("2026-02-01", 5)]
