"""The commands `remove` and `undo`."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import duckdb
import pytest

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.errors import UsageError
from qwen_assistant.project import undo_log, undoing
from qwen_assistant.project.catalog_saving import edit_catalog
from qwen_assistant.project.change_lines import undo_lines
from qwen_assistant.project.document_adding import add_documents
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import Metric
from tests.support.orders import FEBRUARY, HEADER, JANUARY, append_to, catalog, command, rows, total, write

OWN_WORDS = """\
metrics: {takings: {table: orders, sql: sum(amount)}}  # ours
verified:
  - {questions: [Orders by region], sql: "SELECT region, count(*) FROM orders JOIN shops USING (shop) GROUP BY 1"}
"""


def edit(change):
    with closing(Project("p")) as opened:
        edit_catalog(opened, change)


def found(assistant):
    return sorted({(passage.source, passage.text.split()[-1]) for passage in assistant.search("refunds take days")})


def test_a_table_is_removed_with_what_depends_on_it_and_comes_back(approved, capsys):
    assert command("import", write("shops.csv", ["Leeds,north", "York,east"], "shop,region")) == 0
    append_to("p/catalog.yaml", OWN_WORDS)
    text = Path("p/catalog.yaml").read_bytes()
    assert command("remove", "shops", "--dry-run") == 0
    assert "the join from orders.shop" in capsys.readouterr().out
    with QwenAssistant.open("p", model="none") as assistant:
        assert command("remove", "ORDERS") == 0
        said = capsys.readouterr().out
        assert all(words in said for words in ("Rows: 4", "metric takings", "'Orders by region'", f"'{approved}'"))
        assert "100" not in assistant.ask(approved).text
        assert assistant.sql("SELECT count(*) FROM shops").rows == [(2,)]
        assert command("undo") == 0
        assert "100" in assistant.ask(approved).text
    assert Path("p/catalog.yaml").read_bytes() == text


def test_the_last_table_can_be_removed_and_the_first_import_taken_back():
    Path("notes").mkdir()
    create_project("d", docs="notes")
    for step in (["import", "orders.csv"], ["remove", "orders.csv"], ["undo"], ["undo"]):
        assert command(*step, project="d") == 0
    assert (catalog("d").tables, rows("SHOW TABLES", "d")) == ({}, [])
    assert command("ask", "total amount", "--model", "none", project="d") == 0
    assert command("undo", project="d") == command("remove", "orders", project="d") == 2


def test_a_roles_limits_are_never_taken_out(capsys):
    append_to("p/assistant.toml", "[roles.user]\nrow_filters = {orders = \"shop = 'York'\"}\n")
    assert command("remove", "orders") == 1
    assert "[roles.user]" in capsys.readouterr().err
    assert total() == 100


def test_undo_keeps_later_edits_and_says_which_must_go(capsys):
    def own_edits(own):
        own.tables["orders"].columns["amount"].names = ["takings"]
        own.metrics = {name: Metric(table="orders", sql=f"sum({name})") for name in ("amount", "tip")}

    assert command("import", write("orders.csv", [f"{row},5" for row in FEBRUARY], f"{HEADER},tip"), "--update") == 0
    edit(own_edits)
    with duckdb.connect("p/tables.duckdb") as connection:
        connection.execute("CREATE TABLE by_hand AS SELECT 7 AS amount")
    assert command("undo") == 0
    assert "Goes with it: the metric tip" in capsys.readouterr().out
    orders = catalog().tables["orders"]
    assert (list(catalog().metrics), orders.columns["amount"].names) == (["amount"], ["takings"])
    assert ("tip" in orders.columns, total(), total("by_hand")) == (False, 100, 7)
    assert "sum(tip)" in Path("p/catalog.yaml.1.bak").read_text(encoding="utf-8")


def test_a_removed_table_comes_back_beside_later_edits():
    assert command("import", write("shops.csv", ["Leeds,north", "York,east"], "shop,region")) == 0
    append_to("p/catalog.yaml", OWN_WORDS)
    expected = catalog()
    assert command("remove", "shops") == 0
    for change in (edit, lambda change: change(expected)):
        change(lambda own: own.tables["orders"].columns["shop"].names.append("branch"))
    assert command("undo") == 0
    assert catalog() == expected


def test_undo_takes_back_only_the_step_that_was_shown(project):
    assert command("import", write("orders.csv", FEBRUARY), "--update") == 0
    shown = undoing.plan_undo(project)
    assert command("remove", "orders") == 0
    with pytest.raises(UsageError, match="changed since"):
        undoing.undo(project, shown)


def test_past_the_disk_limit_five_steps_are_kept(project, monkeypatch):
    monkeypatch.setattr(undo_log, "MAX_BYTES", 1)
    for number in range(6):
        assert command("import", write("orders.csv", [f"{200 + number},2026-02-01,York,1"]), "--update") == 0
    assert len(list(Path("p/undo").glob("*.duckdb"))) == 5
    assert [command("undo") for _ in range(6)] == [0, 0, 0, 0, 0, 2]
    assert (total(), [file.name for file in Path("p/undo").iterdir()]) == (101, ["steps.json"])


def test_a_document_of_the_owners_folder_is_left_unread_and_not_deleted(capsys):
    for name in ("old", "new"):
        write(f"notes/{name}/refunds.md", [], f"Refunds take days: {name}")
    create_project("d", docs="notes")
    with QwenAssistant.open("d", model="none") as assistant:
        assert len(found(assistant)) == 2
        assert command("remove", "refunds.md", project="d") == 2
        assert command("remove", "old/refunds.md", project="d") == command("index", project="d") == 0
        assert found(assistant) == [("new/refunds.md", "new")]
        assert Path("notes/old/refunds.md").exists()
        assert command("undo", project="d") == 0
        assert len(found(assistant)) == 2


def test_uploaded_documents_are_taken_back_in_turn(project):
    with closing(Project(project)) as opened, QwenAssistant.open("p", model="none") as assistant:
        for days in ("five", "ten"):
            add_documents(opened, [Path(write("refunds.md", [], f"Refunds take days: {days}"))])
        assert command("remove", "refunds") == 0
        assert not Path("p/documents/refunds.md").exists()
        for expected in ([], [("refunds.md", "ten")], [("refunds.md", "five")]):
            assert found(assistant) == expected
            assert command("undo") == 0
        assert found(assistant) == []


@pytest.mark.parametrize(
    ("lines", "flags", "said"),
    [
        (["104,2026-01-31,York,45"], ["--update"], "corrected get their earlier values back (1)"),
        (JANUARY[:3], ["--update", "--key", "day", "--drop-missing"], "were removed come back (1)"),
        (FEBRUARY, ["--append"], "were added go (2)"),
        ([f"{row}0" for row in JANUARY], ["--replace"], "before it was replaced"),
        (JANUARY, ["--update"], "changed no row"),
    ],
)
def test_undo_names_the_file_the_time_and_what_changes(project, capsys, lines, flags, said):
    assert command("import", write("late.csv", lines), "--table", "orders", *flags) == 0
    plan = undoing.plan_undo(project)
    at = f"{datetime.fromtimestamp(plan.step.at, ZoneInfo('Asia/Shanghai')):%Y-%m-%d %H:%M}"
    assert undo_lines(plan, "zh")[0] == f"将撤销：{at} 导入 late.csv。"
    capsys.readouterr()
    assert command("undo") == 0
    out = capsys.readouterr().out
    assert said in out
    assert f"Took back the import of late.csv ({at})." in out
