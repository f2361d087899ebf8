"""Where "Why?" is offered, and that its analysis starts from the totals shown."""

from contextlib import closing
from decimal import Decimal

import pytest

from qwen_assistant.project.project import Project
from tests.follow_ups.test_suggestions import after, labels, run
from tests.support import traps

FEBRUARY, MARCH = "order_date BETWEEN '2026-02-01' AND '2026-02-28'", "order_date BETWEEN '2026-03-01' AND '2026-03-31'"
BOTH = "order_date BETWEEN '2026-02-01' AND '2026-03-31'"
TWO_COLUMNS = f"sum(total) FILTER (WHERE {MARCH}) AS now, sum(total) FILTER (WHERE {FEBRUARY}) AS before"


@pytest.fixture(scope="module")
def project(tmp_path_factory, clean_environment):
    tables = {name: traps.TABLES[name] for name in ("stores", "orders")}
    with closing(Project(traps.make(tmp_path_factory.mktemp("why"), tables).folder, "none", traps.TODAY)) as own:
        yield own


def totals(answer):
    return [Decimal(str(answer.evidence[0].figure(kind).value)) for kind in ("total", "base")]


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT {TWO_COLUMNS} FROM orders",
        f"SELECT store_id, {TWO_COLUMNS} FROM orders GROUP BY 1",
        f"SELECT sum(CASE WHEN {FEBRUARY} THEN total ELSE 0 END), sum(CASE WHEN {MARCH} THEN total END) FROM orders",
        f"SELECT strftime(order_date, '%Y-%m') AS month, sum(total) FROM orders WHERE {BOTH} GROUP BY 1",
        f"SELECT date_trunc('month', order_date) AS month, sum(total) FROM orders WHERE {BOTH} GROUP BY 1",
        f"WITH own AS (SELECT store_id, {TWO_COLUMNS} FROM orders GROUP BY 1) SELECT *, now - before AS up FROM own",
        f"WITH a AS (SELECT sum(total) AS t FROM orders WHERE {MARCH}), "
        f"b AS (SELECT sum(total) AS t FROM orders WHERE {FEBRUARY}) SELECT a.t AS now, b.t AS before FROM a, b",
    ],
)
def test_however_a_comparison_is_written_its_totals_are_explained(project, sql):
    answer = after(project, sql)
    assert labels(answer)[0] == "Why?"
    explained = run(project, answer.follow_ups[0].call)
    # Cancelled and test orders are left out of both.
    assert (explained.status, totals(explained)) == ("answered", [147, 12])


@pytest.mark.parametrize(
    ("sql", "arguments"),
    [
        (f"SELECT {TWO_COLUMNS} FROM orders", {"all_rows": True}),
        (f"SELECT {TWO_COLUMNS} FROM orders WHERE total > 6", {}),
        (f"SELECT store_id, {TWO_COLUMNS} FROM orders GROUP BY 1 ORDER BY now DESC LIMIT 1", {}),
        (f"SELECT {TWO_COLUMNS.replace('sum(total)', 'avg(total)')} FROM orders", {}),
        (f"SELECT sum(total) FROM orders WHERE {MARCH}", {}),
    ],
)
def test_it_is_not_offered_where_the_analysis_would_have_other_totals(project, sql, arguments):
    answer = after(project, sql, **arguments)
    assert answer.status == "answered" and "Why?" not in labels(answer)


def test_a_suggested_comparison_leads_to_its_why_with_its_filter(laundry):
    questions = [laundry.either("枫林店上个月的收入", "Revenue of Maple Court last month")]
    questions.append(laundry.ask(*questions).follow_ups[0].call.question)
    compared = laundry.ask(*questions)
    assert compared.follow_ups[0].label == laundry.either("为什么？", "Why?")
    explained = laundry.ask(*questions, compared.follow_ups[0].call.question)
    assert totals(explained) == list(compared.evidence[0].rows[0][:2])


def test_a_ratio_is_explained_though_it_is_a_float(park):
    answer = park.ask("Average ticket price last month against the month before")
    assert answer.follow_ups[0].call.arguments["measure"] == "average_price"


def test_a_decline_offers_why_again_but_only_straight_after_it_was_offered(laundry):
    total, typed = laundry.either(("上个月的收入", "为什么"), ("Revenue last month", "why"))
    questions = [total, laundry.ask(total).follow_ups[0].call.question]
    why = laundry.ask(*questions).follow_ups[0]
    declined = laundry.ask(*questions, typed)
    assert declined.follow_ups == [why] and why.label in declined.text and why.call.question in declined.text
    assert laundry.ask(*questions, typed, why.call.question).evidence[0].kind == "change"
    assert laundry.ask(total, typed).follow_ups == []
