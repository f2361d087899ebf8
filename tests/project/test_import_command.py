"""The `import` command. All the data is invented."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from shutil import copytree

import duckdb
import pytest

from qwen_assistant import AssistantError, QwenAssistant, create_project
from qwen_assistant.cli.main import run
from qwen_assistant.project import importing
from qwen_assistant.sql.catalog.entries import read_catalog_file
from tests.support.importing import import_files

DUES = "id,club_id,day,amount,rate,memo\n1,1,2026-03-01,10,5%,a\n2,2,2026-03-02,20,6%,b\n"
HEADER = DUES.splitlines()[0]
CATALOG = """\
# Our own words.
version: 2
tables:
  dues:
    names: ["会费"]  # as the treasurer says
    primary_key: [id]
    date_column: day
    columns:
      # Before refunds.
      amount: {names: [takings], measure: sum}
      rate: {measure: value, unit: '%'}
      memo: {names: [remark]}
knowledge:
  - Dues are yearly.  # since 2020
"""


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("import")
    create_project(folder / "p", write(folder / "dues.csv", DUES))
    write(folder / "p" / "catalog.yaml", CATALOG)
    return folder / "p"


@pytest.fixture(autouse=True)
def project(template, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # It takes a process of its own, and a question builds it too.
    monkeypatch.setattr(importing, "index_values", lambda *_: None)
    return copytree(template, tmp_path / "p")


def rows(query, project="p"):
    with duckdb.connect(f"{project}/tables.duckdb", read_only=True) as connection:
        return connection.execute(query).fetchall()


def catalog(project="p"):
    return read_catalog_file(Path(project, "catalog.yaml"))


def contents():
    return {file: file.read_bytes() for file in Path("p").rglob("*") if file.is_file() and file.name != ".lock"}


def test_an_open_project_sees_an_import_and_the_owners_edits_stay(capsys):
    write("dues.csv", f"{HEADER.upper()},no\n1,1,2026-03-01,7.5,5%,a,x\n3,2,2026-03-02,1,5%,a,y\n合计,,,8.5,,,\n")
    write("clubs.json", '[{"id": 1, "name": "Chess"}, {"id": 2, "name": "Rowing"}]')
    with QwenAssistant.open("p", model="none") as assistant:
        assert assistant.sql("SELECT sum(amount) FROM dues").rows == [(30,)]
        assert run(["import", "dues.csv", "clubs.json", "--project", "p"]) == 0
        assert "7.5" in assistant.ask("total takings of Chess").text
    out, err = capsys.readouterr()
    assert all(line in out for line in ("dues: replaced, 2 rows", "clubs: added, 2 rows", "dues.club_id -> clubs.id"))
    assert "Skipped row 4 as totals" in err
    lines = iter(Path("p/catalog.yaml").read_text(encoding="utf-8").splitlines())
    assert all(line in lines for line in CATALOG.splitlines())
    assert "no" in catalog().tables["dues"].columns


def test_sheets_of_one_name_keep_their_own_tables():
    for name in ("east", "west"):
        write(f"{name}.json", json.dumps({"fees": [{"place": name}], f"{name} rooms": [{"n": 1}]}))
    import_files("p", ["east.json", "west.json"])
    import_files("p", "west.json")
    assert rows("FROM fees, west_fees") == [("east", "west")]


def test_appending_matches_names_and_widens_types(capsys):
    write("april.csv", "Amount,id,day,rate,club_id,memo,extra\n0.25,3,2026-04-01 08:30,7%,A1,,1\n")
    assert run(["import", "april.csv", "--project", "p", "--append", "--table", "dues", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["tables"] == [
        {"name": "dues", "action": "appended", "rows_read": 1, "rows": 3}
    ]
    assert rows("SELECT amount, club_id, hour(day), extra FROM dues WHERE id > 1") == [
        (20, "2", 0, None),
        (Decimal("0.25"), "A1", 8, 1),
    ]


def test_the_same_rows_are_appended_again_only_when_asked():
    write("dues.csv", DUES.replace(",", ";"))
    with pytest.raises(AssistantError, match=r"2 of its rows are there already.*--allow-repeats"):
        import_files("p", "dues.csv", "append")
    import_files("p", "dues.csv", "append", allow_repeats=True)
    assert rows("SELECT sum(amount) FROM dues") == [(60,)]
    assert catalog().tables["dues"].primary_key == []


@pytest.mark.parametrize(
    ("content", "append", "cause"),
    [
        (f"{HEADER}\n3,1,2026-04-01,1,1%,a\n4,1,2026-04-01,soon,1%,a", False, "'amount' held numbers.*'soon'"),
        (f"{HEADER}\n3,1,2026-04-01,1,1%,a\n4,1,2026-04-01,soon,1%,a", True, "'amount' held numbers.*'soon'"),
        (f"{HEADER}\n3,1,April,1,1%,a", False, "'day' held dates"),
        (f"{HEADER}\n3,1,April,1,1%,a", True, "'day' is VARCHAR in the file and DATE"),
        (f"{HEADER}\n3,1,2026-04-01,1,0.05,a", False, "'rate' is now written with no unit"),
        (f"{HEADER}\n3,1,2026-04-01,1,0.05,a", True, "'rate' is written with no unit"),
        (f"{HEADER}\n2,1,2026-04-01,1,1%,a", True, "the same id twice"),
        ("id,club_id,day,paid,rate,memo\n3,1,2026-04-01,1,1%,a", True, "has 'paid' and lacks 'amount'"),
        (f"{HEADER}\n3,1,03/04/2026,1,1%,a", False, "--date-order"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_one_bad_file_leaves_everything_as_it_was(content, append, cause):
    before = contents()
    with pytest.raises(AssistantError, match=cause):
        import_files(
            "p", [write("good.csv", "a,n\nx,1\n"), write("dues.csv", content)], "append" if append else "replace"
        )
    assert contents() == before


@pytest.mark.parametrize(
    ("file", "addition", "user"),
    [
        ("assistant.toml", '[roles.user]\nhidden_columns = ["dues.memo"]', "the role user"),
        ("assistant.toml", "[roles.user]\nrow_filters = {dues = \"MEMO = 'a'\"}", "the role user"),
        ("catalog.yaml", "metrics: {memos: {table: dues, sql: count(memo)}}", "the metric memos"),
        (
            "catalog.yaml",
            "verified: [{questions: [Memos], sql: SELECT d.memo FROM dues d WHERE day < $end}]",
            "verified",
        ),
    ],
)
def test_a_column_that_is_in_use_cannot_be_lost(file, addition, user):
    write(f"p/{file}", Path("p", file).read_text(encoding="utf-8") + addition)
    with pytest.raises(AssistantError, match=f"'memo', which .*{user}"):
        import_files("p", write("dues.csv", "id,club_id,day,amount,rate\n1,1,2026-03-01,1,5%\n"))


def test_a_flag_cannot_change_under_its_standing_filter():
    added = import_files("p", write("a.csv", "name,is_deleted\nx,0\ny,1\n"))
    assert added.standing_filters == {"a": "is_deleted IS DISTINCT FROM 1"}
    with pytest.raises(AssistantError, match="standing filter"):
        import_files("p", write("a.csv", "name,is_deleted\nx,N\ny,Y\n"))


def test_an_unused_column_leaves_the_catalog_and_the_old_one_is_kept():
    imported = import_files("p", write("dues.csv", "paid_date,amount\n2026-03-01,4\n2026-03-02,4\n"))
    dues = catalog().tables["dues"]
    assert (list(dues.columns), dues.date_column, dues.primary_key) == (["amount", "paid_date"], "paid_date", [])
    assert Path("p/catalog.yaml.1.bak").read_text(encoding="utf-8") == CATALOG
    assert "catalog.yaml.1.bak" in imported.notes[-1]


def test_options_are_remembered_and_a_mended_column_is_drafted_again():
    import_files("p", write("a.csv", "day;amount;code\n03/04/2026;1;007\n03/04/2026;tbc;8\n"), date_order="dmy")
    assert catalog().tables["a"].columns["amount"].measure is None
    import_files("p", write("a.csv", "day;amount;code\n05/06/2026;2;8\n"), "replace")
    assert rows("SELECT month(day), amount, code FROM a") == [(6, 2, "8")]
    amount = catalog().tables["a"].columns["amount"]
    assert (amount.measure, amount.description) == ("sum", "")


def test_a_remembered_header_row_is_not_trusted_once_the_header_has_moved():
    import_files("p", write("a.csv", "Fees,2025\nsize,10\nx,1\n"), header_row=2)
    with pytest.raises(AssistantError, match="no longer names"):
        import_files("p", write("a.csv", "size,10\nx,1\ny,2\n"))


def test_a_project_of_documents_gets_its_first_table_from_a_sqlite_url(tmp_path):
    Path("notes").mkdir()
    create_project("d", docs="notes")
    write("d/assistant.toml", "# Ours.\n" + Path("d/assistant.toml").read_text(encoding="utf-8"))
    with closing(sqlite3.connect("s.db")) as source:
        source.executescript("CREATE TABLE t (n INT); INSERT INTO t VALUES (3)")
    import_files("d", f"sqlite:///{tmp_path}/s.db")
    import_files("d", "sqlite:///s.db")
    with QwenAssistant.open("d", model="none") as assistant:
        assert assistant.sql("SELECT n FROM t").rows == [(3,)]
    assert Path("d/assistant.toml").read_text(encoding="utf-8").startswith("# Ours.\n")


@pytest.mark.parametrize(
    ("arguments", "database", "cause"),
    [
        ([], None, "--project"),
        (["--project", "park"], None, "sample"),
        (["--project", "gone"], None, "No project"),
        (["--project", "p", "--date-order", "x"], None, "--date-order must be"),
        (["--project", "p", "--encoding", "hex"], None, "Unknown encoding"),
        (["--project", "p"], 'url = "postgresql://db.invalid/x"', "on a server"),
        (["--project", "p"], 'path = "../elsewhere.duckdb"', "outside the project"),
    ],
)
def test_a_wrong_call(capsys, arguments, database, cause):
    if database:
        write("p/assistant.toml", f'version = 1\nname = "p"\n[database]\n{database}\n')
    assert run(["import", write("dues.csv", DUES), *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_imports_at_once_keep_each_others_tables():
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: import_files("p", write(f"{name}.csv", "a,n\nx,1\n")), "abc"))
    assert sorted(catalog().tables) == ["a", "b", "c", "dues"]
    assert rows("SELECT count(*) FROM a, b, c, dues") == [(2,)]
