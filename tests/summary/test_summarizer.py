import threading

import pytest

from qwen_assistant.answer import ResultColumn, TableEvidence
from qwen_assistant.models.streamed_reply import StreamedReply
from qwen_assistant.summary.summarizer import Summarizer
from qwen_assistant.tools.context import QuestionContext
from tests.support.model_server import HANG, Reply, call

REVENUE = "What was the revenue last month?"
RANKING = "Top 3 stores by revenue"
PLAIN = "From 1 to 28 February 2026, the revenue was 120 yuan."


def test_the_summarizer_is_a_separate_call_that_sees_evidence_and_no_tools(shop, server):
    server.script(call("rag_tool"), "You have 30 days to return a book [1].")
    answer = shop().ask("Can books be returned?")
    picker, summarizer = server.requests
    assert (answer.written_by, answer.text) == ("model", "You have 30 days to return a book [1].")
    assert picker["tool_choice"] == "required"
    assert "tools" not in summarizer
    assert "within 30 days" in summarizer["messages"][-1]["content"]


def test_code_adds_the_period_that_a_draft_leaves_out(shop, server):
    server.script("Revenue was **120 yuan**.")
    assert shop().ask(REVENUE).text == "Revenue was 120 yuan.\nPeriod: 1 to 28 February 2026."


def test_a_failed_draft_is_retried_once(shop, server):
    server.script("It was 210 yuan.", "It was 120 yuan.")
    answer = shop().ask(REVENUE)
    assert (answer.written_by, answer.usage.model_calls) == ("model", 2)
    assert "210" not in answer.text
    assert "'210 yuan' is not in the evidence" in server.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "draft",
    [
        "It was 120 dollars.",
        "It was 120 million yuan.",
        "In January it was 120 yuan.",
        "上个月的收入一共是120元，表现不错。",
        "It was 120 yuan [1].",
        "It was 120 yuan ![](http://example.invalid/x.png)",
        "Business was good.",
        "SELECT 120 AS revenue",
        "",
        Reply(["It was 12"], finish_reason="length"),
    ],
)
def test_two_failed_drafts_give_the_plain_rendering(shop, server, draft):
    server.script(draft, draft)
    answer = shop().ask(REVENUE)
    assert (answer.written_by, answer.text, answer.status) == ("plain", PLAIN, "answered")


def test_a_wrong_temperature_is_never_shown_even_while_streaming(shop, server, weather_server):
    server.script(call("weather_tool"), *[Reply(list("It is misty in Shanghai. It is 28°C right now. Enjoy!"))] * 2)
    *events, done = shop().stream("What is the weather right now?")
    pieces = [event.text for event in events if event.type == "text"]
    assert "".join(pieces) == done.answer.text
    assert "28" not in done.answer.text
    assert "11°C" in done.answer.text


def test_a_sentence_is_shown_before_the_draft_is_finished(shop, server):
    first_seen = threading.Event()
    server.script(Reply(["青岛店 earned 170 yuan. ", "So did ", first_seen, "青州店."]))
    events = shop().stream(RANKING)
    assert next(event.text for event in events if event.type == "text") == "青岛店 earned 170 yuan."
    first_seen.set()
    assert list(events)[-1].answer.text == "青岛店 earned 170 yuan. So did 青州店."


def test_the_plain_rendering_supplies_only_the_remainder(shop, server):
    server.script(*["青岛店 earned 170 yuan. 青州店 earned 150 yuan."] * 2)
    answer = shop().ask(RANKING)
    assert (answer.written_by, answer.text) == ("plain", "青岛店 earned 170 yuan.\nAlso: 青州店 (revenue 170 yuan).")


def test_a_retry_supplies_only_the_remainder(shop, server):
    server.script("青岛店 earned 170 yuan. 青州店 earned 150 yuan.", "青岛店 earned 170 yuan. 青州店 earned 170 yuan.")
    assert shop().ask(RANKING).text == "青岛店 earned 170 yuan. 青州店 earned 170 yuan."


@pytest.mark.parametrize("opening", ["<think>It could be 120 yuan. Hm. ", "Okay, it could be 120 yuan. Hm. "])
def test_reasoning_is_not_shown(shop, server, monkeypatch, opening):
    # The rest is sent only once the opening has been read by itself.
    pause, add = threading.Event(), StreamedReply.add
    monkeypatch.setattr(StreamedReply, "add", lambda reply, chunk: add(reply, chunk) or pause.set())
    server.script(Reply([opening, pause, "</think>Revenue was 120 yuan."]))
    assert shop().ask(REVENUE).text.startswith("Revenue was 120 yuan.")


def test_a_summarizer_that_hangs_costs_only_the_wording(shop, server, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_MODEL_TIMEOUT", "0.3")
    server.script(HANG)
    answer = shop().ask(REVENUE)
    assert (answer.status, answer.text) == ("answered", PLAIN)
    assert "did not answer within 0.3 s" in answer.notices[0]


def test_a_model_is_not_asked_to_write_a_language_that_it_cannot(shop, server):
    answer = shop(model="openai:smollm2").ask("上个月的收入是多少")
    assert (answer.text, server.requests) == ("2026年2月1日至2月28日，收入为 120 元。", [])


def test_a_weak_model_may_not_add_claims_in_words(shop, server):
    server.script(*["The revenue was 120 yuan, a record loss."] * 2)
    assert shop(model="openai:smollm2").ask(REVENUE).text == PLAIN


def test_a_weak_model_is_not_given_part_of_a_long_list(shop, server):
    assistant = shop(model="openai:smollm2")
    context = QuestionContext(assistant._project, "Which codes?", "en")
    rows = [(f"code {letter}", n) for n, letter in enumerate("abcdefgh", 1)]
    fields = [ResultColumn("code"), ResultColumn("paid", None, True)]
    table = TableEvidence(sql="", method="generated", fields=fields, rows=rows, total_rows=len(rows))
    server.script("They are code a and code b.")
    assert "8" in "".join(Summarizer(context, [table]).write())
    assert context.usage_tracker.usage.model_calls == 0


def test_an_uncited_draft_gets_its_source(shop, server):
    server.script(call("rag_tool"), "Books can be returned within 30 days.")
    assert shop().ask("Can books be returned?").text.endswith("Source: [1]")


def test_passages_that_the_model_finds_no_answer_in_are_withdrawn(shop, server):
    server.script(call("rag_tool"), "NO_ANSWER")
    answer = shop().ask("Can signed books be returned?")
    assert (answer.status, answer.text) == ("no_evidence", "I found nothing relevant in the documents.")


def test_an_average_is_never_called_a_forecast(shop, server):
    server.script(call("weather_tool"), *["The forecast is 7°C to 17°C."] * 2)
    text = shop().ask("What is the weather on July 4?").text
    assert "The forecast is" not in text
    assert "historical average, not a forecast" in text


def test_marks_never_reach_a_stream_and_become_figures(shop, server):
    server.script(Reply(list("青岛店 earned 170{B1} yuan. 青州店 earned 170 yuan{B2}.")))
    *events, done = shop().stream(RANKING)
    answer = done.answer.to_dict()
    assert "".join(event.text for event in events if event.type == "text") == answer["text"]
    assert answer["text"] == "青岛店 earned 170 yuan. 青州店 earned 170 yuan."
    assert [(answer["text"][f["start"] : f["end"]], f["cells"]) for f in answer["figures"]] == [
        ("170", [{"evidence": 0, "row": row, "column": 1}]) for row in (0, 1)
    ]


def test_the_summarizer_sees_the_reading_the_query_and_the_unit_but_no_comparisons(shop, server):
    server.script("青岛店 earned 170 yuan.")
    (table,) = shop().ask(RANKING).evidence
    prompt = server.requests[0]["messages"][-1]["content"]
    assert [part for part in (table.reading or table.title, "GROUP BY", "B revenue(yuan)") if part not in prompt] == []
    assert "against" not in prompt
