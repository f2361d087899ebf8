import hashlib
import json
import signal
from pathlib import Path

import pytest

from qwen_assistant.batch import inputs
from qwen_assistant.batch.inputs import BatchItem
from qwen_assistant.batch.output_columns import output_list
from qwen_assistant.batch.workspace import BatchOptions, BatchWorkspace
from qwen_assistant.cli.main import run
from qwen_assistant.project.samples import sample_names
from qwen_assistant.sql.generation import pipeline
from tests.support.batch_model import DOWN, HANG
from tests.support.commands import start_command, wait_for
from tests.support.projects import TODAY

SAMPLE = Path(__file__).parents[2] / "sample_db" / "batch"
SCHEMA = [
    {
        "table_name": "loans",
        "table_description": "借阅",
        "columns": [
            {"col": "ds", "type": "string", "description": "日期，格式YYYYMMDD"},
            {"col": "hour", "type": "string", "description": "YYYYMMDDHH"},
            {"col": "reader", "type": "bigint", "description": "读者"},
            {"col": "due", "type": "date"},
        ],
    }
]
COUNT = "SELECT count(*) AS n FROM loans"


def write(path, content):
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


def read(path):
    return json.loads(path.read_bytes())


def item(name, **more):
    return {"sql_id": name, "question": f"Question {name}?", "table_list": ["loans"], **more}


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.json"


@pytest.fixture
def command(tmp_path, output):
    def arguments(items, *flags):
        schema = [] if "--project" in flags else ["--schema", write(tmp_path / "schema.json", SCHEMA)]
        return list(map(str, ["batch", write(tmp_path / "in.json", items), "-o", output, *schema, *flags]))

    return arguments


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("输出：日期、人数", ["日期", "人数"]),
        ("输出:qq", ["qq"]),
        ("输出：读者reader，读者card", ["reader", "读者card"]),
        ("输出：新reader、老reader", ["新reader", "老reader"]),
        ("输出：日期（20250506、...、20250512）、渠道\n其中：渠道 in (1,2)", ["日期", "渠道"]),
        ("输出：第几天（0,1,2...7)、统计日(yyyymmdd),时长（分钟）", ["第几天", "统计日", "时长（分钟）"]),
        ("输出：\n月份（按月：202401、202402）\n人数\n\n说明", ["月份", "人数"]),
        ("输出：\n1. 月份\n2. 14日人数\n注意：去重", ["月份", "14日人数"]),
        ("输出：月份、\n人数", ["月份", "人数"]),
        ("输出：2022.1.18-1.24人数，交叉人数。按周统计", ["2022.1.18-1.24人数", "交叉人数"]),
        ("按月输出峰值。输出：月份、峰值", ["月份", "峰值"]),
        ("输出 日期，人数", ["日期", "人数"]),
        ("输出，日期、人数", ["日期", "人数"]),
        ("Output: day, reader count.", ["day", "reader count"]),
        ("输出每天的人数", None),
        ("输出 每天的人数", None),
        ("输出：", None),
        ("输出：日期、人数等", None),
        ("输出：日期、1月、...、12月", None),
        ("输出：人数和次数", None),
        ("输出：日期、人数，按人数降序", None),
        ("输出：借了x次、还了x次", None),
        ("输出：人数、人数", None),
        ("输出：日期（按天、人数", None),
        ("输出：月份\n人数", None),
        ("输出：月份；人数", None),
        ("输出：日期\n另一张表输出：人数", None),
    ],
)
def test_output_lists(text, columns):
    listed = output_list(f"统计借阅\n{text}", ["reader"])
    assert (listed and listed.columns) == columns


def test_the_sample(batch_model, output, capsys):
    items = read(SAMPLE / "questions.json")
    written = {
        "week_retention": "select channel as `渠道`, count(*) as `新进人数`, count(l.player_id) as `七留人数` "
        "from dim_player_nf p left join dws_login_di l on l.player_id = p.player_id and l.game_code = p.game_code "
        "and datediff(l.stat_date, p.reg_date) = 6 where p.game_code = 'comet' and reg_date = '20250301' "
        "group by 1 order by 2",
        "only_one_game": "select player_id as who from dws_login_di where stat_date between 20250301 and 20250331 "
        "group by 1 having max(game_code = 'orchard') = 0 order by 1",
        "first_purchase": "select product `商品`, count(*) `首购人数`, sum(amount_fen) / 100 `首购金额（元）` from "
        "(select *, row_number() over (partition by player_id order by paid_at) n from dwd_purchase_hi "
        "where game_code = 'orchard') t where n = 1 and date_format(paid_at, '%Y%m') = 202503 group by 1 order by 3",
    }
    batch_model.replies |= {entry["question"]: entry.get("sql") or written[entry["sql_id"]] for entry in items}
    flags = ["--schema", SAMPLE / "schema.json", "--knowledge", SAMPLE / "knowledge.md", "--dialect", "starrocks"]
    flags += ["--inserts", SAMPLE / "inserts.json", "--concurrency", 2, "--json"]
    assert run(list(map(str, ["batch", SAMPLE / "questions.json", "-o", output, *flags]))) == 0

    entries = read(output)
    assert [entry.get("result", entry) for entry in entries] == [
        [{"日期": 20250301, "新进人数": 3, "次留人数": 1}, {"日期": 20250302, "新进人数": 1, "次留人数": 1}],
        [{"渠道": "官网", "新进人数": 1, "七留人数": 0}, {"渠道": "应用商店", "新进人数": 2, "七留人数": 1}],
        [{"人数": 1}],
        [{"player_id": "p2"}, {"player_id": "p4"}],
        [
            {"商品": "种子礼包", "首购人数": 1, "首购金额（元）": 6},
            {"商品": "月卡", "首购人数": 1, "首购金额（元）": 30},
        ],
    ]
    assert list(entries[0]) == ["sql_id", "sql", "status", "result", "selection_reason"]
    assert "date_add(" in entries[0]["sql"].lower()
    assert "test rows" in entries[0]["selection_reason"]
    own, other = (batch_model.prompts_for(entry["question"]) for entry in items[:2])
    assert not any("date_add(p.reg_date" in prompt.lower() for prompt in own if "winner" not in prompt)
    assert any("date_add(p.reg_date" in prompt.lower() for prompt in other)
    assert any(all(words in prompt for words in ("第7天仍有登录", "金额以分存储", "20250307")) for prompt in other)
    assert batch_model.most_at_once <= 2
    details = read(Path(f"{output}.details", "next_day_retention.json"))
    assert details["trace"]
    assert details["golden"] == {"runs": True, "same_rows": True}
    out, err = capsys.readouterr()
    assert json.loads(out)["usage"]["model_calls"] == len(batch_model.requests)
    assert "5/5" in err
    assert "batch" not in sample_names()


def test_one_bad_item_never_stops_the_rest(batch_model, command, output, monkeypatch):
    generate = pipeline.generate
    monkeypatch.setattr(
        pipeline, "generate", lambda request, *a: 1 / 0 if "crash" in request.question else generate(request, *a)
    )
    batch_model.replies |= {
        "Question good": "SELECT 1 AS n, 2 AS n, count(*) AS n_2 FROM loans",
        "Question no": "CANNOT: No fines.",
    }
    bad = {
        "not a JSON object": 7,
        "sql_id": {"question": "Who?"},
        "no question": {"sql_id": "../up"},
        "that of item 1": item("good"),
        "fines": item("x\ud800", question="Who?", table_list=["fines"]),
        "limit": item("long", question="借" * 5000),
        "knowledge": item("odd", knowledge={"a": 1}),
        "ZeroDivisionError": item("crash"),
        "No fines": item("no"),
    }
    assert run(command([item("good"), *bad.values()])) == 1
    good, *errors = read(output)
    assert [list(row.values()) for row in good["result"]] == [[1, 2, 0]]
    for words, entry in zip(bad, errors, strict=True):
        assert list(entry) == ["sql_id", "sql", "status", "error_message"]
        assert words in entry["error_message"]


def test_with_no_model_golden_sql_is_checked_but_is_no_answer(command, output, caplog):
    items = [item("a", sql=COUNT, golden_sql=True), item("b", sql="SELECT fine FROM loans", golden_sql=True)]
    assert run(command(items, "--model", "none")) == 0
    for entry in read(output):
        assert (entry["status"], entry["sql"]) == ("error", "")
        assert "needs a model" in entry["error_message"]
    assert "b: Its golden SQL does not run" in caplog.text


def test_a_project_gives_every_row_and_never_takes_test_rows(batch_model, command, output, shop_folder, tmp_path):
    before = hashlib.sha256((shop_folder / "shop.duckdb").read_bytes()).digest()
    batch_model.replies |= {
        "Question all": "SELECT id FROM scans WHERE id < 1234",
        "Question sum": "SELECT sum(amount) AS s FROM sales",
    }
    items = [
        item("all", table_list=["scans"]),
        item("sum", table_list=["sales"]),
        {"sql_id": "plain", "question": "上个月的收入是多少\n输出：总收入"},
        item("hidden", table_list=["payroll"]),
    ]
    rows = write(tmp_path / "rows.json", [{"sql_id": "sum", "insert_sql": "INSERT INTO sales (amount) VALUES (4321)"}])
    assert run(command(items, "--project", shop_folder, "--role", "clerk", "--today", TODAY, "--inserts", rows)) == 0
    every, total, plain, hidden = read(output)
    assert len(every["result"]) == 1234
    assert total["result"] == [{"s": "370.0000"}]
    assert "delete_ts" in total["sql"]
    assert any("4321" in prompt for prompt in batch_model.prompts_for("Question sum"))
    assert plain["result"] == [{"总收入": "120.0000"}]
    assert hidden["status"] == "error"
    assert batch_model.asked == set(batch_model.replies)
    assert hashlib.sha256((shop_folder / "shop.duckdb").read_bytes()).digest() == before


def test_a_verified_query_comes_back_in_the_dialect(command, output, shop_folder):
    items = [{"sql_id": 1, "question": "上个月的收入是多少"}]
    assert run(command(items, "--project", shop_folder, "--today", TODAY, "--model", "none", "--dialect", "mysql")) == 0
    [entry] = read(output)
    assert (entry["sql_id"], entry["result"]) == (1, [{"收入": "120.0000"}])
    assert '"' not in entry["sql"]


def test_inserts_are_only_values_and_a_bad_one_spoils_nothing(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("7")
    good = [
        "INSERT INTO `db`.`Loans` (`ds`, reader, due) VALUES (\"20250101\", -1, '20250102'), (20250102, NULL, NULL);",
        "insert into loans partition (ds = '20250103') (reader, due) values (3, date_add('20250101', 2))",
        "insert into loans (reader) select 4 union all select 9007199254740993",
    ]
    bad = [
        "DROP TABLE loans",
        f"INSERT INTO loans (ds) VALUES ('x'); COPY loans TO '{tmp_path}/copy.csv'",
        f"INSERT INTO loans (ds) SELECT content FROM read_text('{secret}')",
        f"INSERT INTO loans (ds) VALUES ((SELECT content FROM read_text('{secret}')))",
        f"INSERT INTO loans (ds) VALUES (load_file('{secret}'))",
        "INSERT INTO loans (ds) VALUES (repeat('x', 1000000000))",
        "INSERT INTO loans SELECT * FROM loans",
        "INSERT INTO fines VALUES (1)",
        "INSERT INTO loans (fine) VALUES (1)",
        "INSERT INTO loans VALUES (1)",
        "INSERT INTO loans (reader) VALUES (5); INSERT INTO loans (reader) VALUES ('five')",
        "INSERT INTO loans (ds) VALUES ('\ud800')",
        "INSERT INTO loans (ds) VALUES ('unclosed",
        "INSERT INTO loans (ds) VALUES (" + "(" * 5000,
        "",
    ]
    entries = [*({"sql_id": "a", "insert_sql": sql} for sql in (*bad, *good)), "no entry"]
    sources = {"schema": write(tmp_path / "schema.json", SCHEMA), "inserts": write(tmp_path / "rows.json", entries)}
    with BatchWorkspace(BatchOptions(model="none", dialect="starrocks", **sources)) as workspace:
        with (
            workspace.bench(BatchItem(position=1, sql_id="a")) as bench,
            workspace.bench(BatchItem(position=2, sql_id="b")) as other,
        ):
            assert (bench.test_rows, len(bench.problems)) == (good, len(bad))
            assert bench.tables.database.all_rows("SELECT ds, reader, day(due) FROM loans").rows == [
                *(("20250101", -1, 2), ("20250102", None, None), ("20250103", 3, 3)),
                *((None, 4, None), (None, 9007199254740993, None)),
            ]
            assert other.tables.database.all_rows(COUNT).rows == [(0,)]
        columns = workspace.tables.database.catalog.tables["loans"].columns
        assert (columns["ds"].date_format, columns["hour"].date_format) == ("yyyymmdd", None)
    assert not (tmp_path / "copy.csv").exists()


def test_only_what_is_unfinished_or_changed_is_asked_again(batch_model, command, output):
    batch_model.replies |= {"Question a": COUNT, "Question b": DOWN, "Question c": "CANNOT: No.", "Question d": COUNT}
    items = [item(name) for name in "abcd"]
    assert run(command(items)) == 1

    batch_model.replies["Question b"], batch_model.requests = COUNT, []
    items = [item("d", knowledge="Count them all."), *items[:3]]
    assert run(command(items)) == 0
    assert batch_model.asked == {"Question b", "Question d"}
    assert [(e["sql_id"], e["status"]) for e in read(output)] == [
        *zip("dab", ["success"] * 3, strict=True),
        ("c", "error"),
    ]
    assert Path(f"{output}.1.bak").exists()

    batch_model.requests = []
    assert run(command(items[:2], "--fresh")) == 0
    assert batch_model.asked == {"Question d", "Question a"}


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_stopped_batch_goes_on(batch_model, command, output, stop, capsys):
    batch_model.replies |= {"Question a": HANG, "Question b": COUNT}
    arguments = command([item("a"), item("b")])
    with start_command(*arguments) as process:
        try:
            wait_for(lambda: output.exists() and read(output) and "Question a" in batch_model.asked)
            assert run(arguments) == 1
            assert "Another batch" in capsys.readouterr().err
        finally:
            process.send_signal(stop)
        _, err = process.communicate(timeout=20)
    # It has ended without waiting for the model.
    assert "Question a" in batch_model.under_way
    assert "Traceback" not in err
    assert [entry["sql_id"] for entry in read(output)] == ["b"]

    batch_model.replies["Question a"], batch_model.requests = COUNT, []
    assert run(arguments) == 0
    assert batch_model.asked == {"Question a"}
    assert [(entry["sql_id"], entry["status"]) for entry in read(output)] == [("a", "success"), ("b", "success")]


@pytest.mark.parametrize(
    "content", ['[{"sql_id": "a", "sql": "SELECT 1", "status": "success"}]', '[{"sql_id": "a", "s']
)
def test_another_file_is_not_destroyed(command, output, content):
    output.write_text(content)
    assert run(command([], "--model", "none")) == 2
    assert output.read_text() == content
    assert run(command([], "--model", "none", "--fresh")) == 0
    assert (read(output), Path(f"{output}.1.bak").read_text()) == ([], content)


def test_wrong_calls(command, output, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(inputs, "MAX_ITEMS", 2)
    monkeypatch.setattr(inputs, "MAX_FILE_BYTES", 1000)
    calls = {
        "Unknown dialect": ([], "--dialect", "starrox"),
        "from 1 to": ([], "--concurrency", 0),
        "an input": ([], "-o", tmp_path / "in.json", "--fresh"),
        "not a file": ([], "-o", tmp_path),
        "JSON list": ({"sql_id": 1},),
        "3 items": ([1, 2, 3],),
        "1,000 bytes": (["x" * 1000],),
        "cannot be read": ([], "--knowledge", tmp_path / "none.md"),
        "table 1: 'columns'": ([], "--schema", write(tmp_path / "bad.json", [{"table_name": "t"}])),
        "listed twice": ([], "--schema", write(tmp_path / "twice.json", SCHEMA * 2)),
    }
    for words, call in calls.items():
        assert run(command(*call, "--model", "none")) == 2
        assert words in capsys.readouterr().err
    assert not output.exists()
