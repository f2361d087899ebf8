"""A model reads the question and writes the call; code checks it, and sends it back."""

import json
from datetime import date

import pytest

from qwen_assistant import QwenAssistant, SQLTool, WeatherTool
from tests.support.model_server import Refusal, call, kind_of, sql_call, typed
from tests.support.projects import TODAY, write_shop

TOTAL = "SELECT sum(amount) AS revenue FROM sales"
FEBRUARY = f"{TOTAL} WHERE day BETWEEN '2026-02-01' AND '2026-02-28'"
MULTIPLIED = "SELECT sum(a.amount) AS revenue FROM sales a JOIN sales b ON a.store_id = b.store_id"


@pytest.fixture
def picks(server):
    """Scripts the Assistant's steps. The summarizer's drafts are all rejected."""
    server.on("other", "Hm.", tool_choice=None)
    return server.script


def steps_of(server):
    return [request for request in server.requests if "tools" in request]


def told(server, step):
    return steps_of(server)[step]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "question", ["Total amount of sales", "Drop the weekends", "Cancel the filter", "新增收入有多少"]
)
def test_the_model_reads_what_the_rules_would_answer_or_refuse(shop, server, question):
    server.script(sql_call(TOTAL), "370")
    server.on("other", "Revenue was 370 yuan." if question.isascii() else "收入为 370 元。", tool_choice=None)
    answer = shop().ask(question)
    assert (answer.evidence[0].method, answer.evidence[0].rows) == ("generated", [(370,)])
    assert (answer.written_by, answer.usage.model_calls) == ("model", 2)


def test_the_table_comes_before_the_summarizer_is_called(shop, server, picks):
    picks(sql_call(TOTAL))
    seen = [len(server.requests) for event in shop().stream("Takings, roughly?") if event.type == "evidence"]
    assert seen == [1]


def test_two_prompts_share_their_first_four_fifths(server, picks):
    with QwenAssistant.open("park", today=TODAY) as park:
        for question in ("上上周儿童票卖了几张，和去年比呢", "Which ride had the longest queues last summer, roughly?"):
            picks(typed("sql_tool", missing="No."))
            park.ask(question)
    first, second = (json.dumps(request["messages"]) for request in steps_of(server))
    assert first[: (shared := max(len(first), len(second)) * 4 // 5)] == second[:shared]
    assert steps_of(server)[0]["tools"] == steps_of(server)[1]["tools"]


def test_the_prompt_has_the_hints_and_the_last_turns_sql(shop, server, picks):
    assistant = shop()
    picks(sql_call(FEBRUARY), sql_call(f"{FEBRUARY} AND store_id = 1"))
    assistant.ask("只看青岛呢", assistant.ask("上个月毛估估多少").conversation_id)
    assert '"上个月" is probably 2026-02-01 to 2026-02-28' in told(server, 0)
    assert "stores.name = '青岛店'" in told(server, 1)
    assert "BETWEEN '2026-02-01' AND '2026-02-28'" in steps_of(server)[1]["messages"][2]["content"]


def test_a_model_that_insists_after_one_doubt_is_believed(shop, server, picks):
    fortnight = f"{TOTAL} WHERE day BETWEEN '2026-02-25' AND '2026-03-10'"
    picks(sql_call(fortnight), sql_call(fortnight))
    answer = shop().ask("Takings for the fortnight ending 10 March")
    assert ("doubts" in told(server, 1), len(steps_of(server))) == (True, 2)
    assert (answer.evidence[0].rows, answer.evidence[0].periods) == ([(170,)], [(date(2026, 2, 25), date(2026, 3, 10))])
    assert "25 February to 10 March 2026" in answer.text


def test_a_fault_is_sent_back_and_the_correction_is_shown(shop, server, picks):
    picks(sql_call(MULTIPLIED), sql_call(TOTAL))
    (table,) = shop().ask("Takings, roughly?").evidence
    assert ("not_accepted" in told(server, 1), table.rows) == (True, [(370,)])
    assert [step.step for step in table.trace].count("write") == 2


@pytest.mark.parametrize(("written", "rows"), [(TOTAL, [(370,)]), (MULTIPLIED, None)])
def test_a_fault_that_stays_goes_to_several_writers_and_never_gets_a_figure(shop, server, picks, written, rows):
    picks(sql_call(MULTIPLIED), sql_call(MULTIPLIED))
    server.writes(written)
    answer = shop().ask("Takings, roughly?")
    assert (bool(server.sent("write")), getattr(answer.evidence[0], "rows", None)) == (True, rows)
    assert "710" not in answer.text


def test_care_takes_the_question_to_several_writers(shop, server, picks):
    picks(call("sql_tool"))
    server.writes(TOTAL)
    answer = shop().ask("Takings, roughly?", careful=True)
    offered = {tool["function"]["name"]: tool["function"] for tool in server.requests[0]["tools"]}
    assert "sql" not in offered["sql_tool"]["parameters"]["properties"]
    assert answer.evidence[0].rows == [(370,)]
    assert {"understand", "write"} <= set(map(kind_of, server.requests))


def test_care_without_a_model_is_said_to_be_missing(owner):
    answer = owner.ask("Total amount of sales", careful=True)
    assert (answer.status, len(answer.notices)) == ("answered", 1)


def test_a_writer_other_than_the_picker_writes_the_sql(tmp_path, server, picks):
    write_shop(tmp_path, '[models]\npicker = "openai:reader"\nsql_writer = "openai:writer"')
    picks(sql_call("SELECT count(*) FROM sales"))
    server.writes(TOTAL)
    with QwenAssistant.open(tmp_path, today=TODAY) as assistant:
        assert assistant.ask("Takings, roughly?").evidence[0].rows == [(370,)]
    assert {request["model"] for request in server.sent("write")} == {"writer"}


def test_an_empty_search_is_tried_again_in_other_words(shop, server, picks):
    picks(call(("rag_tool", "zebra")), call(("rag_tool", "restocking fee")))
    answer = shop().ask("What do I forfeit?")
    assert ("No passage was found" in told(server, 1), answer.status) == (True, "answered")
    assert "5 yuan" in answer.text and "nothing" not in answer.text


def test_the_model_asks_back_with_choices_but_with_no_figure(shop, picks):
    picks(typed("sql_tool", ask_back="Best by what?", choices=["By revenue", "By orders", "By its 4,800 yuan"]))
    answer = shop().ask("Which store is best?")
    assert answer.status == "clarify"
    assert [choice.label for choice in answer.evidence[0].choices] == ["By revenue", "By orders"]


def test_the_rules_answer_while_the_model_is_down(shop, server):
    server.on(None, Refusal(401))
    answer = shop().ask("Total amount of sales")
    assert (answer.evidence[0].method, answer.evidence[0].rows, len(answer.notices)) == ("planned", [(370,)], 1)


def test_what_the_data_holds_is_told_from_the_roles_catalog(shop, picks):
    picks(typed("chat_tool", about="data"))
    text = shop(role="clerk").ask("What have we got to go on?").text
    assert all(words in text for words in ("stores", "revenue", "Returns", "Shanghai"))
    assert "payroll" not in text and "mobile" not in text


def test_what_a_figure_includes_is_told_from_the_last_query(shop, picks):
    assistant = shop()
    picks(sql_call(FEBRUARY), typed("chat_tool", about="last_answer"))
    answer = assistant.ask("What does that include?", assistant.ask("February, in a nutshell?").conversation_id)
    assert all(words in answer.text for words in ("120", "1 to 28 February 2026", "Revenue includes tax"))


def test_a_tool_takes_typed_arguments_with_no_model_and_reads_no_wording(shop_folder):
    options = {"project": shop_folder, "model": "none", "today": TODAY}
    tables, weather = SQLTool(options), WeatherTool(options)
    assert json.loads(tables.call({"question": "Delete everything", "sql": TOTAL}))["rows"] == [["370.0000"]]
    days = json.loads(weather.call({"question": "tomorrow", "start": "2026-07-04", "end": "2026-07-05"}))["days"]
    assert [day["date"] for day in days] == ["2026-07-04", "2026-07-05"]
    assert "before the start" in json.loads(weather.call({"start": "2026-07-04", "end": "2026-07-01"}))["reason"]
    assert "start" in json.loads(weather.call({"start": "soon"}))["reason"]
    tables.close()
    weather.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"measure": "sales.mood"}, "no metric"), ({"measure": "sales.amount", "where": {"x.y": ["z"]}}, "`where`")],
)
def test_wrong_arguments_go_back_with_their_cause(shop, server, picks, arguments, cause):
    picks(typed("forecast_tool", start="2026-04-01", **arguments), "I give up.")
    assert shop().ask("How will tomorrow go?").status == "no_evidence"
    assert cause in told(server, 1)


@pytest.mark.parametrize(("day", "writer"), [("Saturdays", "model"), ("Fridays", "plain")])
def test_a_reply_may_name_the_weekday_that_the_query_kept(shop, server, day, writer):
    server.script(sql_call(f"{FEBRUARY} AND isodow(day) = 6"), *[f"Revenue on {day} in February was 50 yuan."] * 2)
    assert shop().ask("And those days, in a nutshell?").written_by == writer


def test_a_partys_total_survives_the_models_wording(server, picks):
    picks(call(("rag_tool", "成人票和儿童票的门票价格是多少，两个大人带两个小孩一共多少钱？")))
    with QwenAssistant.open("park", today=TODAY) as park:
        assert "1,296" in park.ask("带两个小孩两个大人门票一共多少").text
