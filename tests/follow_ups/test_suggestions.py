"""What an answer offers next: each runs with no model, and gives the right rows."""

from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.answer import PreparedToolCall
from qwen_assistant.pipeline import prepared_call_events
from qwen_assistant.project.project import Project
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service.service import AssistantService, QuestionRequest
from qwen_assistant.store.owner import UserInRole
from tests.support import traps
from tests.support.laundry import TODAY as LAUNDRY_TODAY
from tests.support.laundry import comparable
from tests.support.projects import SECRETS, TODAY
from tests.support.servers import Scratch, on_servers

LAST_MONTH, MONTH_BEFORE = "day LIKE '2025-09-%'", "day LIKE '2025-08-%'"


def run(project, call):
    events = prepared_call_events(project, call, "conversation")
    while True:
        try:
            next(events)
        except StopIteration as end:
            return end.value.answer


def after(project, sql, **arguments):
    """The answer to a query, as if a model had written it."""
    return run(project, PreparedToolCall("sql_tool", "What about it?", {"sql": sql, **arguments}))


def labels(answer):
    return [offer.label for offer in answer.follow_ups]


def test_a_total_is_compared_broken_down_and_followed_in_time(laundry):
    question = laundry.either("枫林店上个月的收入", "Revenue of Maple Court last month")
    offers = laundry.ask(question).follow_ups
    assert [offer.label for offer in offers] == laundry.either(
        ["和前一个月比", "按渠道看", "按天看"], ["Against the month before", "By channel", "Day by day"]
    )
    assert all(laundry.name("Maple Court") in offer.call.question for offer in offers)
    compared, grouped, daily = (laundry.ask(question, offer.call.question).evidence[0] for offer in offers)
    rows = "FROM o WHERE branch_name = 'Maple Court' AND"
    totals = [laundry.rows(f"SELECT sum(revenue) {rows} {days}")[0][0] for days in (LAST_MONTH, MONTH_BEFORE)]
    assert list(compared.rows[0][:3]) == [*totals, totals[0] - totals[1]] and compared.fields[3].unit == "%"
    assert comparable(grouped.rows) == laundry.rows(
        f"SELECT channel, sum(revenue) {rows} {LAST_MONTH} GROUP BY 1 ORDER BY 2 DESC"
    )
    assert comparable(daily.rows) == laundry.rows(f"SELECT day, sum(revenue) {rows} {LAST_MONTH} GROUP BY 1")
    assert {table.method for table in (compared, grouped, daily)} == {"planned"}


def test_a_year_so_far_is_set_against_the_same_days(laundries):
    with closing(Project(laundries["en"].folder, "none", LAUNDRY_TODAY)) as project:
        offer = after(
            project, "SELECT sum(revenue) FROM orders WHERE order_date BETWEEN 20250101 AND 20251015"
        ).follow_ups[0]
    assert offer.call.question == "Revenue, 1 January to 15 October 2025 against 1 January to 15 October 2024"


@pytest.fixture(scope="module")
def trapped(tmp_path_factory, clean_environment):
    with closing(
        Project(traps.make(tmp_path_factory.mktemp("traps"), traps.TABLES).folder, "none", traps.TODAY)
    ) as own:
        yield own


MARCH = "BETWEEN '2026-03-01' AND '2026-03-31'"


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT sum(total) FROM orders WHERE order_date {MARCH}",
        "SELECT s.name, sum(o.total) FROM orders o JOIN stores s ON s.store_id = o.store_id GROUP BY 1",
        f"SELECT count(*) FROM orders WHERE total > 10 AND order_date {MARCH}",
        f"SELECT sum(quantity) FROM order_items i JOIN orders o ON o.order_id = i.order_id WHERE order_date {MARCH}",
        f"SELECT sum(line_amount) FROM export WHERE day {MARCH}",
        f'SELECT count(DISTINCT "Invoice No") FROM export WHERE day {MARCH}',
        "SELECT sum(amount) FROM payouts WHERE currency = 'USD'",
        f"SELECT sum(visitors) FROM regions WHERE day {MARCH}",
        f"SELECT avg(clicks) FROM ads WHERE day {MARCH}",
    ],
)
def test_each_follow_up_runs_and_its_parts_add_up_to_the_figure_before(trapped, sql):
    first = after(trapped, sql)
    assert first.follow_ups
    whole = sum(row[-1] for row in first.evidence[0].rows)
    for offer in first.follow_ups:
        answer = run(trapped, offer.call)
        assert answer.status == "answered", answer.text
        if "sum(" in sql and not offer.label.startswith("Against"):
            assert sum(row[-1] for row in answer.evidence[0].rows) == whole, offer.call


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT currency, sum(amount) FROM payouts GROUP BY 1",
        "SELECT sum(stock) FROM inventory WHERE day = '2026-03-02'",
        "SELECT * FROM orders",
        "SELECT sum(total) FROM orders WHERE order_date >= '2026-03-01'",
        "SELECT sum(total) FROM orders WHERE dayofweek(order_date) = 0",
        "SELECT sum(total) FROM orders WHERE store_id IN (SELECT store_id FROM stores WHERE city = 'York')",
        "SELECT sum(total) FILTER (WHERE store_id = 1) FROM orders",
        "SELECT sum(total) FROM orders JOIN stores ON stores.store_id = orders.order_id",
    ],
)
def test_a_query_that_cannot_be_restated_for_certain_gets_none(trapped, sql):
    answer = after(trapped, sql)
    assert (answer.status, answer.follow_ups) == ("answered", [])


def test_cancelled_rows_stay_in_if_they_were_asked_for(trapped):
    offer = after(trapped, f"SELECT sum(total) FROM orders WHERE order_date {MARCH}", all_rows=True).follow_ups[-1]
    assert sum(row[-1] for row in run(trapped, offer.call).evidence[0].rows) == 1054


def test_asking_an_offer_needs_no_model_and_keeps_to_the_role(server, new_shop):
    with closing(AssistantService(Project(new_shop, "openai:scripted", TODAY))) as service:

        def ask(owner, question, conversation=None, call=None):
            return service.ask(
                QuestionRequest(owner, question, "hybrid", conversation, call=call), RequestScope(), lambda _: None
            ).answer

        clerk, count = (
            UserInRole("bo", "clerk"),
            PreparedToolCall("sql_tool", "Sales?", {"sql": "SELECT sum(amount) FROM sales"}),
        )
        first = ask(clerk, count.question, call=count)
        assert labels(first) == ["By store", "Day by day"]
        second = ask(clerk, first.follow_ups[0].call.question, first.conversation_id)
        assert {row[0]: row[1] for row in second.evidence[0].rows} == {"青岛店": 170, "青州店": 170, None: 30}
        assert len(service.store.conversations.turns(first.conversation_id, clerk, 9, None)) == 2
        assert not any(secret in first.to_json() + second.to_json() for secret in (*SECRETS, "north"))
        assert "By region" in labels(ask(UserInRole("ann", "owner"), count.question, call=count))
    assert not server.requests


@pytest.mark.parametrize("kind", on_servers("postgresql", "mysql"))
def test_a_server_gives_the_same_follow_ups(kind, laundries, tmp_path):
    laundry, question = laundries["en"], "Revenue of Maple Court last month"
    with closing(Scratch(kind)) as scratch:
        scratch.load(next(laundry.folder.glob("*.duckdb")))
        folder = create_project(tmp_path / "project", db=scratch.url).folder
        with QwenAssistant.open(folder, model="none", today=LAUNDRY_TODAY) as assistant:
            for questions in ([question], ["Revenue last year"], ["Revenue last month against the month before"]):
                offers = laundry.ask(*questions).follow_ups
                for offer in offers:
                    first = assistant.ask(questions[0])
                    assert labels(first) == [own.label for own in offers]
                    found = assistant.ask(offer.call.question, first.conversation_id).to_dict()["evidence"][0]
                    expected = laundry.ask(*questions, offer.call.question).to_dict()["evidence"][0]
                    if "rows" in expected:
                        assert [list(map(str, row[:3])) for row in found["rows"]] == [
                            list(map(str, row[:3])) for row in expected["rows"]
                        ]
                    else:
                        assert found["derived"][0]["value"] == expected["derived"][0]["value"]
