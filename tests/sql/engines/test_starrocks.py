"""StarRocks' errors and its sets of ids, on a stand-in."""

import pytest

from qwen_assistant import QueryRefused, QwenAssistant, create_project
from qwen_assistant.errors import QueryTooCostly
from tests.support.mysql_protocol import Refusal, StarRocksServer
from tests.support.projects import TODAY


@pytest.fixture(scope="module")
def starrocks():
    with StarRocksServer() as server:
        yield server


@pytest.fixture(scope="module")
def folder(starrocks, tmp_path_factory):
    return create_project(tmp_path_factory.mktemp("starrocks") / "project", db=f"starrocks://{starrocks.place}").folder


@pytest.fixture(scope="module")
def assistant(folder):
    with QwenAssistant.open(folder, "none", TODAY) as opened:
        yield opened


@pytest.mark.parametrize(
    ("code", "message", "kind", "told"),
    [
        (
            1064,
            "Getting analyzing error from line 1, column 7 to line 1, column 18. "
            "Detail message: No matching function with signature: year(boolean).",
            QueryRefused,
            "No matching function with signature: year(boolean).",
        ),
        (
            1064,
            "Getting syntax error at line 1, column 39. Detail message: Unexpected input '='.",
            QueryRefused,
            "The query has a syntax error. Unexpected input '='.",
        ),
        (
            1064,
            "Getting analyzing error. Detail message: '1 + (SELECT `a` FROM `t` WHERE `region` = 'north')' is wrong.",
            QueryRefused,
            "'1 + …",
        ),
        (
            1064,
            "Memory of query_pool exceed limit. try consume:67108864 Backend: be-2, Used: 51, Limit: 52.",
            QueryTooCostly,
            "The query needs more memory or work than the server allows.",
        ),
        (1064, "Backend node not found.", QueryRefused, "Backend node not found."),
        (5024, "Query reached its timeout of 30 seconds", QueryTooCostly, None),
    ],
)
def test_an_error_is_told_by_its_cause(assistant, starrocks, monkeypatch, code, message, kind, told):
    monkeypatch.setattr(starrocks, "refusal", Refusal(code, message))
    with pytest.raises(QueryRefused) as refusal:
        assistant.sql("SELECT views FROM traffic")
    assert type(refusal.value) is kind
    assert str(refusal.value) == told if told else "limit of 30 s" in str(refusal.value)


def test_sets_of_ids_are_counted_across_rows(assistant):
    counts = "bitmap_union_count(v), hll_union_agg(devices)"
    assert assistant.sql(f"SELECT {counts} FROM (SELECT visitors AS v, devices FROM traffic) t").rows == [(4, 2)]


@pytest.mark.parametrize(
    ("result", "remedy"), [("count(visitors)", "bitmap_union_count"), ("devices AS n", "hll_union_agg")]
)
def test_a_use_that_would_give_a_wrong_figure_is_refused_with_the_right_one(assistant, result, remedy):
    with pytest.raises(QueryRefused, match=remedy):
        assistant.sql(f"SELECT {result} FROM traffic")


def test_a_model_is_told_of_the_sets_and_of_the_real_cause(folder, server):
    server.writes("SELECT bitmap_union_count(uv) FROM traffic", "SELECT bitmap_union_count(visitors) FROM traffic")
    server.on("other", "Here it is.")
    with QwenAssistant.open(folder, "openai:scripted", TODAY) as assistant:
        answer = assistant.ask("Distinct visitors, in a nutshell?", None, "database_direct")
    assert answer.evidence[0].rows == [(4,)]
    sent = str(server.sent("write"))
    assert "visitors BITMAP" in sent and "bitmap_union_count(visitors) counts" in sent
    assert "cannot be resolved" in sent and "syntax error" not in sent
