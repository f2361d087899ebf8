"""A small model's figure is shown only when it is sure. Otherwise its reading is offered."""

import json

import pytest

from qwen_assistant import QwenAssistant
from tests.support.model_server import Reply
from tests.support.projects import TODAY

TOTAL = "SELECT SUM(amount) FROM sales"
AVERAGE = "SELECT AVG(amount) FROM sales"
LAST_MONTH = "WHERE day BETWEEN '2026-02-01' AND '2026-02-28'"
FEBRUARY = f"{AVERAGE} {LAST_MONTH}"
BY_STORE = "SELECT name, SUM(amount) FROM sales GROUP BY name"
# The rules know each word, but not whether the average is of a row or of a day.
QUESTION = "上个月的平均收入是多少"


def writes(sql, log_probability=-0.1):
    return Reply([json.dumps({"tool": "sql_tool", "sql": sql}, ensure_ascii=False)], log_probability=log_probability)


@pytest.fixture
def small(server, shop_folder):
    server.on("other", "Hm.", response_format=None)
    with QwenAssistant.open(shop_folder, model="openai:smollm3", today=TODAY) as assistant:
        yield assistant


def picks(server):
    return [request for request in server.requests if "response_format" in request]


def test_the_rules_go_first(small, server):
    assert (small.ask("Total amount of sales").evidence[0].method, picks(server)) == ("planned", [])


def test_a_likely_query_is_shown_and_said_to_be_a_small_models(small, server):
    server.script(writes(FEBRUARY))
    answer = small.ask(QUESTION)
    assert (answer.evidence[0].rows, answer.evidence[0].is_uncertain, "小模型" in answer.text) == ([(60,)], True, True)
    assert len(picks(server)) == 1


def test_an_unlikely_query_is_offered_and_runs_on_a_yes(small, server):
    server.script(writes(FEBRUARY, -5))
    asked = small.ask(QUESTION)
    assert (asked.status, "收入的平均值；2026年2月1日至2月28日" in asked.text) == ("clarify", True)
    assert "60" not in json.dumps([asked.text, [item.to_dict() for item in asked.evidence]], ensure_ascii=False)
    agreed = small.ask(asked.to_dict()["choices"][0]["question"], asked.conversation_id)
    assert (agreed.evidence[0].rows, len(picks(server))) == ([(60,)], 1)


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        (QUESTION, AVERAGE),
        (QUESTION, f"{FEBRUARY} AND store_id = 2"),
        (QUESTION, f"SELECT COUNT(*) FROM sales {LAST_MONTH}"),
        (QUESTION, f"SELECT COUNT(amount) FROM sales {LAST_MONTH}"),
        ("青岛店的平均收入是多少", AVERAGE),
        ("各书店捞了多少收入", f"{TOTAL} WHERE amount IS NOT NULL"),
        ("哪家书店捞的收入最高", "SELECT MAX(amount) FROM sales"),
        ("平均收入是多少", "SELECT amount FROM sales"),
        ("各书店捞了多少收入", f"{BY_STORE} ORDER BY 2 LIMIT 1"),
        ("上个月的退款收入是多少", f"{TOTAL} {LAST_MONTH}"),
        (QUESTION, f"SELECT MIN(amount) FROM sales {LAST_MONTH}"),
        ("上个月的平均收入", f"SELECT amount FROM sales {LAST_MONTH}"),
        ("Average revenue at the harbour", "SELECT AVG(amount) FROM sales"),
        ("各书店的批发收入和退货", BY_STORE),
        ("各书店的水电费", BY_STORE),
    ],
)
def test_a_query_that_parts_from_the_question_is_not_shown_however_likely(small, server, question, sql):
    server.script(writes(sql))
    answer = small.ask(question)
    assert (answer.status in ("clarify", "no_evidence"), len(picks(server))) == (True, 1)
    assert not hasattr(answer.evidence[0], "rows")


@pytest.mark.parametrize(("other", "status"), [(FEBRUARY, "answered"), (AVERAGE, "clarify")])
def test_without_probabilities_its_other_tries_must_agree(small, server, other, status):
    server.script(writes(FEBRUARY, None), writes(FEBRUARY, None), writes(other, None))
    assert small.ask(QUESTION).status == status


def test_one_word_may_be_guessed_at_and_the_reply_says_so(small, server):
    server.script(writes(BY_STORE))
    answer = small.ask("各书店捞了多少收入")
    assert (answer.status, "没有“捞”" in answer.text) == ("answered", True)


def test_no_word_is_guessed_at_on_a_second_try(small, server):
    server.script(writes("SELECT name, SUM(haul) FROM sales GROUP BY name"), writes(BY_STORE))
    assert small.ask("各书店捞了多少收入").status == "clarify"


def test_an_error_gets_one_more_try_and_then_the_lacking_word_is_named(small, server):
    server.script(writes("SELECT SUM(gross) FROM sales"), writes("SELECT SUM(net) FROM sales"))
    answer = small.ask("上个月的利润是多少")
    assert (answer.status, "“利润”" in answer.text, len(picks(server))) == ("no_evidence", True, 2)


@pytest.mark.parametrize(
    ("first_chance", "sql", "status"),
    [(-0.1, AVERAGE, "answered"), (-5, AVERAGE, "clarify"), (-0.1, "SELECT COUNT(*) FROM sales", "clarify")],
)
def test_a_follow_up_with_no_subject_keeps_that_of_an_earlier_query(small, server, first_chance, sql, status):
    server.script(writes(FEBRUARY, first_chance), writes(f"{sql} WHERE day BETWEEN '2026-01-01' AND '2026-01-31'"))
    first = small.ask(QUESTION)
    answer = small.ask("1月是多少", first.conversation_id)
    assert (answer.status, len(picks(server))) == (status, 2)
