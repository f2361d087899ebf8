import json
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from qwen_assistant.batch.scoring import is_right
from qwen_assistant.cli.main import run
from tests.support.batch_model import DOWN
from tests.support.projects import TODAY

SAMPLE = Path(__file__).parents[2] / "sample_db" / "batch"
FEBRUARY = "SELECT sum(amount) FROM sales WHERE month(day) = 2"


@pytest.mark.parametrize(
    ("gold", "rows", "options", "expected"),
    [
        ([("a", 1), ("b", 2)], [(2, "x", "b"), (1, "y", "a")], {}, True),
        ([("a", 1), ("b", 2)], [("b", 2), ("a", 1)], {"ordered": True}, False),
        ([("a", 1), ("b", 2)], [("a", 2), ("b", 1)], {}, False),
        ([("a", 1), ("b", 2)], [("a", 2, 1), ("b", 1, 2)], {}, True),
        ([(1,), (1,), (2,)], [(1,), (2,), (2,)], {}, False),
        ([(1,)], [(1,), (1,)], {}, False),
        ([(1, 1)], [(1,)], {}, False),
        ([(1,)], [(1, 2)], {"strict": True}, False),
        ([], [], {}, True),
        ([(2 / 3,)], [(Decimal("0.67"),)], {}, True),
        ([(0.1 + 0.905,)], [(Decimal("1.005"),)], {}, True),
        ([(1.23,)], [(1.24,)], {}, False),
        ([(120,)], [("120.0000",)], {}, True),
        ([(2**62,)], [(2**62 + 1,)], {}, False),
        ([(1e300,)], [(1e300,)], {}, True),
        ([("00123",)], [(123,)], {}, False),
        ([(None,)], [(0,)], {}, False),
        ([(date(2026, 1, 2), "2026-01-02")], [(datetime(2026, 1, 2), date(2026, 1, 2))], {}, True),
        ([(0.12346,)], [(12.35,)], {}, False),
        ([(0.12346,)], [(12.35,)], {"percentages": True}, True),
        ([(12.35,)], [(0.12346,)], {"percentages": True}, True),
        ([(3,)], [(300,)], {"percentages": True}, False),
        ([(Decimal("12300.00"),)], [(123,)], {"percentages": True}, False),
    ],
)
def test_the_scoring_rule(gold, rows, options, expected):
    assert is_right(gold, rows, **{"ordered": False} | options) is expected


@pytest.fixture
def evaluate(tmp_path, shop_folder, capsys):
    def evaluated(cases, *flags, code=0):
        file = tmp_path / "cases.jsonl"
        file.write_text("\n".join(case if isinstance(case, str) else json.dumps(case) for case in cases))
        assert run(["eval", str(file), "--project", str(shop_folder), "--today", str(TODAY), *flags]) == code
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in flags else out

    return evaluated


def test_each_verdict(evaluate):
    cases = [
        {"id": "plain", "kind": "ordinary", "question": "上个月的收入是多少", "sql": FEBRUARY},
        {"kind": "follow-up", "after": "2026年1月的收入是多少", "question": "那上个月呢", "sql": FEBRUARY},
        {"kind": "unanswerable", "question": "每家书店的租金是多少", "sql": None},
        {"id": "off", "kind": "ordinary", "question": "2026年1月的收入是多少", "sql": FEBRUARY},
        {"kind": "unanswerable", "question": "2026年1月的收入是多少", "sql": None},
        {"kind": "ordinary", "question": "每家书店的租金是多少", "sql": FEBRUARY},
        {"id": "broken", "question": "2026年1月的收入是多少", "sql": "SELECT rent FROM stores"},
        {"question": "No gold SQL, not even null"},
        "{not JSON",
    ]
    report = evaluate(cases, "--model", "none", "--json")
    verdicts = [case["verdict"] for case in report["cases"]]
    assert verdicts == [*["right"] * 3, "wrong", "wrong", "passed_on", *["not_scored"] * 3]
    assert [report["total"][key] for key in ("cases", "right", "wrong", "passed_on")] == [6, 3, 2, 1]
    assert [report["by_method"]["verified"][key] for key in ("right", "wrong")] == [2, 2]
    assert report["by_kind"]["ordinary"]["cases"] == 3

    text = evaluate(cases, "--model", "none")
    for words in (
        "passed on",
        "method: verified",
        "kind: follow-up",
        "Wrong: off",
        "broken. The gold SQL does not run",
    ):
        assert words in text


def test_calls_are_counted_and_every_row_is_scored(batch_model, evaluate):
    sql = "SELECT id FROM scans WHERE id < 1234"
    batch_model.replies["odd-looking scans"] = sql
    cases = [
        {"question": "上个月的收入是多少", "sql": FEBRUARY},
        {"question": "List the odd-looking scans", "sql": sql},
    ]
    report = evaluate(cases, "--json", "--routing-mode", "database_direct")
    assert report["total"]["right"] == 2
    assert report["by_method"]["verified"]["model_calls"] == 0
    assert report["by_method"]["generated"]["prompt_tokens"] == 100 * len(batch_model.requests) > 0


def test_a_model_that_is_down_has_not_declined(batch_model, evaluate):
    batch_model.replies["rent"] = DOWN
    cases = [{"question": "What is the rent?", "sql": None}]
    assert evaluate(cases, "--json", "--routing-mode", "database_direct", code=1)["total"]["right"] == 0


def test_a_batch_file(batch_model, capsys):
    first, _, second, *_ = json.loads((SAMPLE / "questions.json").read_bytes())
    batch_model.replies |= {first["question"]: first["sql"], second["question"]: second["sql"].replace("= 2", ">= 1")}
    command = [
        "eval",
        f"{SAMPLE}/questions.json",
        "--schema",
        f"{SAMPLE}/schema.json",
        "--dialect",
        "starrocks",
        "--json",
    ]
    assert run([*command, "--inserts", f"{SAMPLE}/inserts.json"]) == 0
    assert [case["verdict"] for case in json.loads(capsys.readouterr().out)["cases"]] == ["right", "wrong"]

    # On empty tables any query would look right.
    assert run(command) == 1
    assert json.loads(capsys.readouterr().out)["not_scored"] == 2


def test_wrong_calls(evaluate):
    evaluate([], code=2)
    evaluate(["plain text"], code=2)
    evaluate([{"question": "Who?", "sql": None}], "--model", "none", "--routing-mode", "guess", code=2)
