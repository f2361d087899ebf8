"""The rows behind a figure come to that figure, or are not listed."""

import random
from decimal import Decimal

import duckdb
import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.errors import UsageError
from qwen_assistant.sql.behind.listing import offers
from tests.support.figures import BY_STORE, answer_to, figure
from tests.support.projects import SECRETS, TODAY, write_shop

KEYS = [
    "name",
    "state",
    "day",
    "amount > 40",
    "date_trunc('month', day)",
    "strftime(day, '%Y-%m')",
    "CASE WHEN amount < 30 THEN 'it''s low' END",
    "store_id / 3",
    "round(amount, -1)",
    "CAST(day AS TIMESTAMPTZ)",
]
# With what the listed rows must be put through to give the figure.
MEASURES = {
    "sum(amount)": sum,
    "coalesce(sum(amount * 2) FILTER (WHERE day < '2026-02-01' OR state = 2), 0)": sum,
    "sum(CASE WHEN store_id = 1 THEN amount WHEN store_id = 2 THEN -amount ELSE 0 END)": sum,
    "sum(CASE WHEN amount > 50 THEN 1 ELSE 0 END)": sum,
    "count(*)": len,
    "count(amount)": len,
    "count(CASE WHEN amount > 50 THEN 1 END)": len,
    "count_if(amount > 20)": len,
    "count(*) FILTER (WHERE name IS NULL)": len,
    "count(DISTINCT store_id)": lambda values: len(set(values)),
    "avg(CASE WHEN state = 1 THEN amount ELSE 0 END)": lambda values: sum(values) / len(values),
    "max(amount)": max,
}


@pytest.fixture(scope="module")
def busy_shop(tmp_path_factory):
    folder, chance = write_shop(tmp_path_factory.mktemp("shop")), random.Random(0)
    days = [None, *(f"2026-0{month}-0{day}" for month in (1, 2) for day in (1, 2))]
    amounts = [None, 0, *(Decimal(chance.randint(-2000, 9999)) / 100 for _ in range(20))]
    rows = [(chance.choice(days), chance.choice([None, 1, 2, 3, 4, 5]), chance.choice(amounts)) for _ in range(120)]
    with duckdb.connect(folder / "shop.duckdb") as connection:
        connection.executemany("INSERT INTO sales VALUES (?, ?, ?, NULL)", rows)
    with QwenAssistant.open(folder, model="none", today=TODAY, role="clerk") as assistant:
        yield assistant


@pytest.mark.parametrize("seed", range(48))
def test_the_rows_come_to_the_cell_and_to_the_total(busy_shop, seed):
    chance = random.Random(seed)
    keys, (measure, reduce) = chance.sample(KEYS, chance.randint(0, 2)), list(MEASURES.items())[seed % len(MEASURES)]
    spellings = [keys, ["ALL"], [str(n + 1) for n in range(len(keys))], [f"k{n}" for n in range(len(keys))]]
    sql = " ".join(
        [
            f"SELECT {''.join(f'{key} AS k{n}, ' for n, key in enumerate(keys))} {measure} AS figure",
            f"FROM sales {chance.choice(['JOIN', 'LEFT JOIN'])} stores ON stores.id = store_id",
            chance.choice(["", "WHERE amount > 10 OR day IS NULL"]),
            f"GROUP BY {', '.join(chance.choice(spellings))}" if keys else "",
            chance.choice(["", "HAVING count(*) > 2", "ORDER BY figure DESC LIMIT 2"]),
        ]
    )
    answer = answer_to(busy_shop, sql).to_dict()
    column, rows = len(keys), answer["evidence"][0]["rows"]
    known = [n for n, row in enumerate(rows) if row[column] is not None]
    wanted = [({"row": n, "column": column}, rows[n][column]) for n in chance.sample(known, min(3, len(known)))]
    if reduce in (sum, len) and len(rows) > 1 and known:
        wanted.append(({"derived": 0}, sum(Decimal(rows[n][column]) for n in known)))
    for cell, value in wanted:
        found = busy_shop.rows_behind(answer, cell)
        assert float(reduce([row[0] for row in found.rows])) == pytest.approx(float(value)), (sql, cell)
        assert (found.matches, found.total_rows) == (True, len(found.rows))


def test_a_role_gets_only_its_own_rows_and_columns_even_from_anothers_answer(owner, clerk):
    answer, cell = answer_to(owner, "SELECT count(*) FROM stores"), {"row": 0, "column": 0}
    assert "mobile_no" in owner.rows_behind(answer, cell).columns
    found = clerk.rows_behind(answer, cell)
    assert (found.total_rows, found.matches) == (3, False)
    assert "now come to 3" in found.caption(3, "en")
    assert not any(secret in str(found.to_dict()) for secret in SECRETS)
    with pytest.raises(UsageError, match="Unknown table"):
        clerk.rows_behind(answer_to(owner, "SELECT sum(pay) FROM payroll"), cell)


def test_a_cap_keeps_the_count_and_the_largest(owner):
    found = owner.rows_behind(answer_to(owner, "SELECT sum(amount) FROM sales"), {"row": 0, "column": 0}, limit=2)
    assert ([row[0] for row in found.rows], found.total_rows, found.value) == ([120, 100], 5, 370)


@pytest.mark.parametrize(
    ("sql", "columns"),
    [
        ("SELECT sum(amount) AS amount FROM sales", ["amount", "day", "store_id"]),
        ("SELECT max(s.AMOUNT) AS top FROM sales s", ["amount", "day", "store_id"]),
        ("SELECT count(DISTINCT store_id) AS stores FROM sales", ["store_id", "day", "amount"]),
        ("SELECT sum(amount * 2) AS amount FROM sales", ["amount * 2", "day", "store_id", "amount"]),
        (
            "WITH t AS (SELECT id AS store_id, region FROM stores) "
            "SELECT sum(amount) FROM sales JOIN t ON t.store_id = sales.store_id",
            ["amount", "day", "store_id", "region"],
        ),
    ],
)
def test_no_column_is_listed_twice(owner, sql, columns):
    found = owner.rows_behind(answer_to(owner, sql), {"row": 0, "column": 0})
    assert [name for name in found.columns if name != "delete_ts"] == columns


def test_aliases_and_with_queries_are_followed(owner):
    sql = (
        "WITH paid AS (SELECT day, amount AS fee FROM sales) SELECT month(day) AS m, sum(fee) AS fee, m + 1 AS next "
        "FROM paid WHERE m > 1 GROUP BY ALL ORDER BY m"
    )
    assert [row[0] for row in owner.rows_behind(answer_to(owner, sql), {"row": 0, "column": 1}).rows] == [70, 50]


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("SELECT amount FROM sales", "Only a sum"),
        ("SELECT sum(amount) / count(*) FROM sales", "Only a sum"),
        ("SELECT sum(DISTINCT amount) FROM sales", "Only a sum"),
        ("SELECT sum(sum(amount)) OVER () FROM sales GROUP BY day", "Only a sum"),
        ("SELECT sum(amount), day FROM sales GROUP BY ROLLUP (day)", "too involved"),
        ("SELECT sum(amount) FROM sales UNION ALL SELECT count(*) FROM stores", "too involved"),
    ],
)
def test_what_is_no_plain_total_is_not_offered(owner, sql, reason):
    answer = answer_to(owner, sql, "1", [figure("1", "1", (0, 0))])
    assert offers(owner._project.database, answer.to_dict()) == (set(), set())
    with pytest.raises(UsageError, match=reason):
        owner.rows_behind(answer, 0)


def test_groups_that_look_alike_are_not_mixed(owner):
    answer = answer_to(owner, "SELECT month(day), sum(amount) FROM sales GROUP BY day ORDER BY day")
    assert owner.rows_behind(answer, {"row": 0, "column": 1}).total_rows == 1
    with pytest.raises(UsageError, match="do not tell that group"):
        owner.rows_behind(answer, {"row": 1, "column": 1})


def test_a_sum_of_cells_has_rows_and_a_difference_has_none(owner):
    text, cells = "340, 0", [(0, 1), (1, 1)]
    figures = [figure(text, "340", *cells, expression="170 + 170"), figure(text, " 0", *cells, expression="170 - 170")]
    answer = answer_to(owner, BY_STORE, text, figures)
    assert offers(owner._project.database, answer.to_dict()) == ({0}, {(0, 1)})
    assert owner.rows_behind(answer, 0).total_rows == 4
    for wrong in (2, -1, {"row": 9, "column": 1}, {"row": 0}, {"evidence": 3}):
        with pytest.raises(UsageError, match="no such figure"):
            owner.rows_behind(answer, wrong)
