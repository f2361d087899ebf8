"""What a chart must know of a result: whether it lists records, and which rows are of part of a period."""

import pytest

from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.passes import ReviewingQueryRunner

VISITS = "SELECT {}, count(*) AS n FROM visit_flow WHERE visit_date BETWEEN '{}' AND '{}' GROUP BY ALL ORDER BY ALL"


def found(assistant, sql):
    return ReviewingQueryRunner(assistant._project.database, QuestionHints(()), "en").of(sql).outcome


@pytest.mark.parametrize(
    ("sql", "is_a_list"),
    [
        ("SELECT day, store_id, amount FROM sales", True),
        ("SELECT * FROM sales ORDER BY day DESC, amount LIMIT 3", True),
        ("SELECT day, amount FROM sales WHERE store_id IN (SELECT store_id FROM sales GROUP BY 1)", True),
        ("SELECT day, amount, sum(amount) OVER () AS whole FROM sales", True),
        ("SELECT day, amount AS paid FROM sales ORDER BY amount DESC LIMIT 3", False),
        ("SELECT day, amount FROM sales ORDER BY 2", False),
        ("SELECT * FROM sales ORDER BY amount", False),
        ("SELECT store_id, sum(amount) AS paid FROM sales GROUP BY 1", False),
        ("WITH t AS (SELECT store_id, sum(amount) AS paid FROM sales GROUP BY 1) SELECT * FROM t", False),
        ("SELECT name, (SELECT count(*) FROM sales WHERE store_id = s.id) AS n FROM stores AS s", False),
        ("SELECT 'a' AS kind, count(*) AS n FROM sales UNION ALL SELECT 'b', count(*) FROM stores", False),
    ],
)
def test_records_are_told_from_groups_and_rankings(owner, sql, is_a_list):
    assert found(owner, sql).lists_records == is_a_list


@pytest.mark.parametrize(
    ("key", "start", "end", "rows"),
    [
        ("strftime(visit_date, '%Y-%m') AS m", "2025-01-15", "2025-04-10", [(0,), (3,)]),
        ("strftime(visit_date, '%Y-%m') AS m", "2025-01-01", "2025-04-30", []),
        ("month(visit_date) AS m", "2025-01-01", "2025-04-10", [(3,)]),
        ("year(visit_date) AS y, month(visit_date) AS m", "2024-04-01", "2025-04-10", [(12,)]),
        ("date_trunc('week', visit_date) AS w", "2025-01-01", "2025-01-26", [(0,)]),
        ("quarter(visit_date) AS q", "2025-01-01", "2025-08-10", [(2,)]),
        ("year(visit_date) AS y", "2024-01-01", "2026-12-31", [(2,)]),
    ],
)
def test_the_rows_of_part_of_a_period_are_known(park, key, start, end, rows):
    assert [part.rows for part in found(park, VISITS.format(key, start, end)).part_periods] == rows


def test_the_rules_mark_the_quarter_in_which_the_data_ends(park):
    (table,) = park.ask("Visitors by quarter").evidence
    assert [table.rows[row][0] for part in table.part_periods for row in part.rows] == ["2026-Q1"]
