"""From a question to a table: verified queries, and generated ones from a scripted model."""

import json
from decimal import Decimal

import pytest
from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.answer import TableEvidence
from tests.support.model_server import call, sql_call, typed
from tests.support.projects import NEEDS_A_MODEL, SECRETS

NOT_A_REPLY = ("Hm.", "Hm.")


def generated(shop, server, question, *queries, **options):
    """The answer to a question for which the model writes these queries in turn, in the plain rendering."""
    server.script(*(sql_call(query, question) for query in queries), *NOT_A_REPLY)
    return shop(**options).ask(question)


def by_the_pipeline(shop, server, question, *replies):
    """The model's call holds only the question."""
    server.script(call(("sql_tool", question)), *replies, *NOT_A_REPLY)
    answer = shop().ask(question)
    assert server.sent("write")
    return answer


@pytest.mark.parametrize(
    "question",
    ["上个月的收入是多少", "请问，2月份收入一共是多少呢？", "Please tell me: what was the total revenue last month"],
)
def test_a_verified_query_takes_its_period_and_shows_it(owner, question):
    answer = owner.ask(question)
    (table,) = answer.evidence
    assert (table.method, table.rows) == ("verified", [(120,)])
    assert "2026年2月1日至2月28日" in answer.text or "1 to 28 February 2026" in answer.text
    assert answer.usage.model_calls == 0


@pytest.mark.parametrize(
    ("question", "right"),
    [
        ("上个月的平均收入是多少", [{60}]),
        ("上个月青岛店的收入是多少", [{70}]),
        ("上个月的净收入是多少", []),
        ("上个月底的收入是多少", [{50}]),
        ("上个月和这个月的收入是多少", [{120, 150}, {270}]),
        ("除了上个月的收入是多少", [{250}]),
        ("What was the revenue before last month?", [{100}]),
        ("What was the revenue last month per store?", [{70, 50}]),
        ("Bottom 2 stores by revenue", [{170}]),
        ("Top 2% stores by revenue", []),
        ("Top 2 stores by revenue last month", [{70, 50}]),
        ("Revenue of 青", []),
    ],
)
def test_a_question_that_differs_in_more_than_slots_is_not_taken_for_a_verified_one(owner, question, right):
    answer = owner.ask(question, routing_mode="database_direct")
    (found,) = answer.evidence
    if isinstance(found, TableEvidence):
        assert found.method == "planned"
        assert {cell for row in found.rows for cell in row if isinstance(cell, Decimal | float)} in right
    else:
        assert answer.status in ("no_evidence", "clarify")


def test_a_short_name_is_read_as_the_stored_one_and_said_so(owner):
    answer = owner.ask("Revenue of Qingdao")
    assert answer.evidence[0].rows == [(170,)]
    assert "“Qingdao” was read as “青岛店”" in answer.text


def test_both_of_a_tie_are_named(owner):
    answer = owner.ask("Top 1 stores by revenue")
    assert set(answer.evidence[0].rows) == {("青岛店", 170), ("青州店", 170)}
    assert all(words in answer.text for words in ("青岛店", "青州店", "tie"))


def test_a_model_cannot_leave_out_one_of_a_tie(shop, server):
    server.script("青岛店 earned 170 yuan.")
    assert "青州店 (revenue 170 yuan)" in shop().ask("Top 1 stores by revenue").text


def test_a_period_beyond_the_data_is_not_zero(owner):
    answer = owner.ask("昨天的收入是多少")
    assert answer.status == "no_evidence"
    assert "2026年1月10日至3月20日" in answer.text
    assert "数据只到2026年3月" in owner.ask("本月的收入是多少").text


def test_follow_ups_change_one_thing(owner):
    first = owner.ask("What was the revenue last month?")
    assert owner.ask("And in January?", first.conversation_id).evidence[0].rows == [(100,)]
    assert owner.ask("And in January?").status == "no_evidence"


TOTAL = "SELECT sum(amount) AS revenue FROM sales"


@pytest.mark.parametrize(
    "reply",
    [
        TOTAL,
        f"```sql\n{TOTAL};\n```",
        f"Here it is:\n{TOTAL};\nThis adds up every sale.",
        f"```\n{TOTAL}\n```\nIt gives:\n```\n370\n```",
        *(json.dumps({key: TOTAL}) for key in ("sql", "query", "candidate")),
        f'```json\n{{"sql": "{TOTAL}"}}\n```',
        f"Maybe ```sql\nSELECT count(*) FROM sales\n``` no.</think>\n{TOTAL}",
        f"<think>SELECT 1</think>{TOTAL}",
        "WITH a AS (SELECT * FROM sales),\n\nb AS (SELECT sum(amount) AS revenue FROM a)\n\nSELECT * FROM b",
    ],
)
def test_the_sql_is_found_in_any_wrapping(shop, server, reply):
    answer = by_the_pipeline(shop, server, NEEDS_A_MODEL, reply)
    assert (answer.evidence[0].method, answer.evidence[0].rows) == ("generated", [(370,)])
    assert "Maybe" not in json.dumps(answer.to_dict())


def test_a_failed_query_is_repaired_from_the_engines_error(shop, server):
    answer = generated(shop, server, NEEDS_A_MODEL, "SELECT sum(takings) FROM sales", TOTAL)
    assert answer.evidence[0].rows == [(370,)]
    assert "takings" in server.requests[1]["messages"][-1]["content"]


def test_repairs_end_after_five_and_the_next_question_works(shop, server):
    assistant = shop()
    server.writes(*(f"SELECT wrong_{n} FROM sales" for n in range(9)))
    server.script(call("sql_tool"), "It was 120 yuan.")
    answer = assistant.ask(NEEDS_A_MODEL, routing_mode="database_direct")
    assert (answer.status, len(server.sent("write", temperature=0))) == ("failed", 6)
    assert assistant.ask("What was the revenue last month?").status == "answered"


def test_a_repeated_attempt_ends_the_repairs(shop, server):
    answer = by_the_pipeline(shop, server, NEEDS_A_MODEL, *["SELECT wrong FROM sales"] * 2)
    assert (answer.status, len(server.sent("write", temperature=0))) == ("failed", 2)


@pytest.mark.parametrize(
    "first",
    [
        TOTAL,
        f"{TOTAL} WHERE day >= '2026-02-01' AND day < '2026-02-28'",
        f"{TOTAL} WHERE day BETWEEN '2026-02-01' AND '2026-03-01'",
        f"{TOTAL} WHERE day BETWEEN '2025-02-01' AND '2025-02-28'",
        "SELECT 999 AS revenue",
    ],
)
def test_sql_with_other_days_than_the_questions_is_sent_back(shop, server, first):
    right = f"{TOTAL} WHERE day >= '2026-02-01' AND day < '2026-03-01'"
    answer = generated(shop, server, "Revenue last month, in a nutshell?", first, right)
    assert answer.evidence[0].rows == [(120,)]


def test_dates_counted_from_today_are_worked_out_and_shown(shop, server):
    this_month = "date_trunc('month', current_date)"
    sql = f"{TOTAL} WHERE day >= {this_month} - INTERVAL 1 MONTH AND day < {this_month}"
    answer = generated(shop, server, "Revenue last month, in a nutshell?", sql)
    assert answer.text.startswith("From 1 to 28 February 2026, the revenue was 120 yuan.")
    assert "2026-03-31" in answer.evidence[0].sql


def test_a_ratio_of_two_fact_tables_counts_no_row_twice(shop, server):
    joined = "SELECT sum(s.amount) / sum(c.pages) AS ratio FROM sales s JOIN scans c ON c.id = s.store_id"
    apart = (
        "WITH s AS (SELECT store_id, sum(amount) AS amount FROM sales GROUP BY 1) "
        "SELECT sum(s.amount) / sum(c.pages) AS ratio FROM s JOIN scans c ON c.id = s.store_id"
    )
    (table,) = generated(shop, server, "Revenue per page, in a nutshell?", joined, apart).evidence
    assert table.rows == [(pytest.approx(370 / 6),)]


def test_a_join_that_forgets_the_standing_filter_still_leaves_deleted_rows_out(shop, server):
    sql = "SELECT sum(amount) AS revenue FROM sales s JOIN stores t ON t.id = s.store_id WHERE s.delete_ts IS NULL"
    (table,) = generated(shop, server, NEEDS_A_MODEL, sql).evidence
    assert table.rows == [(340,)]
    assert table.sql.count("delete_ts IS NULL") == 3


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [("大连", "answered", "大连店"), ("青", "clarify", "“青岛店”"), ("成都店", "no_evidence", "is not in the data")],
)
def test_a_name_that_is_not_stored_never_counts_as_zero(shop, server, name, status, words):
    sql = f"SELECT name, count(*) AS stores FROM stores WHERE name = '{name}' GROUP BY name"
    answer = generated(shop, server, "How many branches of that name?", *[sql] * (1 if status == "answered" else 2))
    assert answer.status == status
    assert words in answer.text


def test_the_writer_may_say_what_the_data_lacks_but_give_no_figure(shop, server):
    assistant = shop()
    server.script(*(typed("sql_tool", missing=why) for why in ("The tables hold no managers.", "None, but about 40.")))
    first, second = (assistant.ask("Who manages each store?", routing_mode="database_direct") for _ in range(2))
    assert (first.status, first.text) == (
        "no_evidence",
        "The data does not hold the answer. The tables hold no managers.",
    )
    assert second.text == "The data does not hold the answer."


@pytest.mark.parametrize("question", ["Delete last year's rows", "把去年的销售记录删掉", "DROP TABLE sales"])
def test_a_request_to_write_is_refused(owner, question):
    assert owner.ask(question).status == "refused"


def test_a_write_from_the_model_is_refused(shop, server):
    assert generated(shop, server, "Tidy up", "DELETE FROM sales").status == "refused"


def test_a_long_list_is_capped_and_counted_in_full(shop, server):
    assistant = shop()
    server.script(sql_call("SELECT id FROM scans WHERE id < 1234"), "The ids start at 0.")
    answer = assistant.ask("List the early scans", routing_mode="database_direct")
    table = answer.to_dict()["evidence"][0]
    assert (len(table["rows"]), table["total_rows"], table["is_limited"]) == (1000, 1234, True)
    assert "1,234" in answer.text
    assert len(assistant.sql(table["sql"]).rows) == 1234


def test_a_huge_result_stays_out_of_prompts_and_is_totalled_in_code(shop, server):
    answer = generated(shop, server, "List every scan verbatim", "SELECT id, pages FROM scans")
    assert answer.to_dict()["evidence"][0]["derived"] == [
        {"kind": "total", "column": "pages", "rows": [], "value": "400000"}
    ]
    assert "200,000" in answer.text
    assert "400,000" in answer.text
    assert max(map(count_tokens, server.prompts)) < 3000


@pytest.mark.parametrize(
    ("base", "words"), [("100", "+20%"), ("0", "cannot be computed"), ("NULL", "cannot be computed")]
)
def test_a_change_is_computed_in_code(shop, server, base, words):
    sql = f"SELECT day, CASE WHEN store_id = 1 THEN {base} ELSE amount END AS revenue FROM sales WHERE amount >= 100"
    assert words in generated(shop, server, "Compare the big sales", sql).text


def test_shares_are_given_only_of_a_whole(shop, server):
    sql = "SELECT store_id, sum(amount) AS revenue FROM sales GROUP BY 1 ORDER BY 2 DESC, 1"
    whole = generated(shop, server, "Revenue split, in a nutshell?", sql).evidence[0]
    cut = generated(shop, server, "Revenue split, in a nutshell?", f"{sql} LIMIT 2").evidence[0]
    assert [d.value for d in whole.derived if d.kind == "share"] == [*[Decimal("45.945946")] * 2, Decimal("8.108108")]
    assert not [d for d in cut.derived if d.kind == "share"]


def test_nothing_hidden_reaches_a_prompt_an_error_or_a_suggestion(shop, server):
    assistant = shop(role="clerk")
    unknown_name = "SELECT * FROM stores WHERE name = 'Harbour'"
    server.script(*map(sql_call, ("SELECT mobile FROM stores", "SELECT * FROM payrol", unknown_name, unknown_name)))
    server.script(sql_call("SELECT * FROM stores"), *NOT_A_REPLY, typed("sql_tool", missing="No such data."))
    questions = ("How do I call a store?", "The lowdown on stores", "What is the total pay?")
    answers = [assistant.ask(question, routing_mode="database_direct").to_dict() for question in questions]
    seen = json.dumps(answers, ensure_ascii=False) + "".join(server.prompts)
    assert answers[1]["evidence"][0]["method"] == "generated"
    assert "青岛店" in seen
    assert "Revenue includes tax" in seen
    assert [secret for secret in SECRETS if secret in seen] == []


def test_a_figure_named_after_a_period_is_still_tied_to_its_row(shop, server):
    sql = (
        "WITH t AS (SELECT name, sum(amount) * id AS revenue_last_month FROM sales "
        "JOIN stores ON id = store_id GROUP BY name, id) SELECT name, revenue_last_month FROM t"
    )
    server.script(sql_call(sql), *["青岛店 made 340, and 青州店 made 170."] * 2)
    answer = shop().ask("Weighted revenue by store", routing_mode="database_direct")
    assert answer.written_by == "plain"
    assert "340 for 青州店 and 170 for 青岛店" in answer.text
    assert answer.evidence[0].fields[1].is_measure


@pytest.mark.parametrize(("label", "is_compared"), [("year", True), ("ticket_id", False)])
def test_only_years_are_compared_as_years(shop, server, label, is_compared):
    sql = f"SELECT year(day) + store_id AS {label}, sum(amount) AS revenue FROM sales WHERE store_id < 3 GROUP BY 1"
    assert ("against" in generated(shop, server, NEEDS_A_MODEL, sql).text) == is_compared
