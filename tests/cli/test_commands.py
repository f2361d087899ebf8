import io
import json
import os
import signal

import pytest

from qwen_assistant.cli.main import run
from tests.support.commands import has_ended, run_command, start_command, wait_for
from tests.support.model_server import HANG
from tests.support.projects import NEEDS_A_MODEL, TODAY


@pytest.fixture
def cli(shop_folder, capsys):
    def cli(command, *arguments):
        code = run([command, "--project", str(shop_folder), "--today", str(TODAY), "--model", "none", *arguments])
        return code, *capsys.readouterr()

    return cli


def test_ask_prints_the_reply_and_its_evidence(cli):
    code, out, err = cli("ask", "上个月的收入是多少")
    assert (code, err) == (0, "")
    assert out.startswith("2026年2月1日至2月28日，收入为 120 元。\n")
    assert "120" in map(str.strip, out.splitlines())
    assert "SUM(amount)" in out


def test_ask_json_follows_the_contract(cli):
    answer = json.loads(cli("ask", "上个月的收入是多少", "--json")[1])
    assert {"text", "conversation_id", "status", "written_by", "usage", "evidence"} <= set(answer)
    expected = {"tool": "sql_tool", "method": "verified", "columns": ["收入"], "rows": [["120.0000"]], "total_rows": 1}
    assert expected.items() <= answer["evidence"][0].items()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["ask", " "], 2),
        (["ask", "长" * 5000], 2),
        (["ask"], 2),
        (["ask", "hi", "--routing-mode", "magic"], 2),
        (["ask", "hi", "--project", "nowhere"], 2),
        (["ask", "hi", "--today", "2026-02-30"], 2),
        (["ask", "hi", "--model", "gpt"], 2),
        (["search", "hi", "-k", "0"], 2),
        (["sql", "DELETE FROM sales"], 1),
        (["sql", "SELEC 1"], 1),
        (["sql", "SELECT * FROM payroll", "--role", "clerk"], 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_is_one_line_and_the_contracts_code(cli, arguments, code):
    outcome, out, err = cli(*arguments)
    assert (outcome, out, err.count("\n")) == (code, "", 1)
    assert err.startswith("Error: ")


def test_an_honest_no_exits_0_and_a_failed_model_1(cli, server, monkeypatch):
    assert cli("ask", "Delete last year's rows")[0] == 0
    monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-wrong")
    code, out, err = cli("ask", NEEDS_A_MODEL, "--model", "dashscope:qwen-plus")
    assert (code, (out + err).count("\n")) == (1, 1)
    assert cli("doctor", "--model", "dashscope:qwen-plus")[0] == 1


def test_cells_stay_text_in_the_terminal(cli):
    out = cli("sql", "SELECT '[bold]x[/bold] :smile:' AS a, chr(27) || '[2J' AS b, 1234567890123456789 AS c")[1]
    assert "[bold]x[/bold] :smile:" in out
    assert "1234567890123456789" in out
    assert "\x1b" not in out


def test_sql_search_and_doctor_print_json(cli):
    assert json.loads(cli("sql", "SELECT count(*) AS n FROM sales", "--json")[1])["rows"] == [[5]]
    assert json.loads(cli("search", "parking", "--json")[1])["passages"][0]["source"] == "parking.txt"
    assert json.loads(cli("doctor", "--json")[1])["ok"] is True


def test_chat_keeps_history_until_new(cli, monkeypatch):
    lines = [
        "上个月的收入是多少",
        "/sql",
        "那1月呢",
        "/sql DROP TABLE sales",
        "/sql SELECT 41 + 1",
        "/new",
        "那1月呢",
        "/quit",
        "你好",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    code, out, err = cli("chat")
    assert (code, out.count("收入为 100 元"), out.count("SUM(amount)")) == (0, 1, 1)
    assert "42" in out
    assert "Only reading is allowed" in err
    assert "你好" not in out


def imported_by(*arguments, **options):
    """The modules that a command imports, and what it prints."""
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "QWEN_ASSISTANT_EMBEDDING": ""}
    result = run_command(*arguments, env=environment, **options)
    assert result.returncode == 0
    return {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}, result.stdout


def test_help_imports_neither_qwen_agent_nor_torch():
    modules, _ = imported_by("--help")
    assert "argparse" in modules
    assert modules.isdisjoint({"qwen_agent", "torch", "duckdb"})


@pytest.mark.slow
def test_a_verified_and_a_planned_question_load_no_embedding_model(park):
    questions = "How many visitors came last month?\n/new\nHow many rides are there?\n"
    modules, out = imported_by("chat", "--model", "none", "--today", TODAY, input=questions)
    assert "the number of visitors was" in out
    assert "number of rides" in out
    assert "qwen_agent" in modules
    assert modules.isdisjoint({"sentence_transformers", "torch"})


def test_ctrl_c_while_a_sample_is_built_leaves_nothing(tmp_path):
    process = start_command("sql", "SELECT 1", env=os.environ | {"QWEN_ASSISTANT_HOME": str(tmp_path)})
    wait_for(lambda: list(tmp_path.glob("park/.building-*/*/park.duckdb")))
    process.send_signal(signal.SIGINT)
    _, err = process.communicate()
    assert (process.returncode, err.splitlines()[-1]) == (130, "Interrupted.")
    assert [file.name for file in (tmp_path / "park").iterdir() if file.name != ".lock"] == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_no_process_outlives_the_command(shop_folder, server, stop):
    server.script(HANG)
    process = start_command("ask", NEEDS_A_MODEL, "--project", shop_folder)
    wait_for(lambda: server.requests)
    children = process.children(recursive=True)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert children
    wait_for(lambda: all(map(has_ended, children)))
