"""Seeded schemas with each trap. Our totals are those worked out in Python, and a careless query gets them or none."""

import random
from collections import Counter, defaultdict
from datetime import date, timedelta

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.answer import ToolFailure
from tests.support.traps import TODAY, make, reviewing

MARCH = [date(2026, 3, 1) + timedelta(n) for n in range(31)]


def order_lines(chance):
    key, total = chance.choice(
        [("order_no", "order_total"), ("invoice_id", "grand_total"), ("receipt_id", "amount_due")]
    )
    rows, orders = [], []
    for number in range(chance.randint(6, 30)):
        lines, day = [chance.randint(1, 99) for _ in range(chance.randint(1 + (number < 3), 4))], chance.choice(MARCH)
        orders.append(sum(lines))
        rows += [(100 + number, day, chance.choice("abc"), line, sum(lines)) for line in lines]
    table = [(key, "day", "kind", "line_amount", total), *rows]
    return {"tills": table}, f"total {total}", f"SELECT sum({total}) FROM tills", {(): sum(orders)}


def unmatched_keys(chance):
    cities = {n: chance.choice(["Leeds", "York"]) for n in range(1, 6)}
    keys = [*cities, *cities, *cities, None, 77]
    sales = [(n, chance.choice(MARCH), key, chance.randint(1, 99)) for n, key in enumerate(keys * 2)]
    right = Counter()
    for _, _, key, amount in sales:
        right[cities.get(key),] += amount
    tables = {
        "shops": [("shop_id", "name", "city"), *((n, f"Shop {'ABCDEF'[n]}", city) for n, city in cities.items())],
        "takings": [("id", "day", "shop_id", "takings"), *sales],
    }
    trap = "SELECT city, sum(takings) FROM shops JOIN takings USING (shop_id) GROUP BY 1"
    return tables, "takings by city", trap, right


def void_rows(chance):
    void = chance.choice([["Canceled", "VOID"], ["已取消", "已退款"], ["fully_refunded", "test"]])
    statuses = [*void, *chance.choices(["done", "sent", *void], k=30)]
    rows = [(n, chance.choice(MARCH), chance.randint(1, 99), status) for n, status in enumerate(statuses)]
    right = sum(fare for *_, fare, status in rows if status not in void)
    return {"trips": [("id", "day", "fee", "state"), *rows]}, "total fee", "SELECT sum(fee) FROM trips", {(): right}


def levels(chance):
    name = chance.choice(["on_hand", "closing_balance", "inventory"])
    days = sorted(chance.sample(MARCH, 8))
    rows = [
        (day, sku, chance.randint(0, 99)) for day in days for sku in "xyz" if day == days[0] or chance.random() < 0.8
    ]
    last = {sku: count for _, sku, count in rows}
    chance.shuffle(rows)
    return (
        {"counts": [("day", "sku", name), *rows]},
        f"total {name}",
        f"SELECT sum({name}) FROM counts",
        {(): sum(last.values())},
    )


def ratios(chance):
    rows = [
        (day, team, (calls := chance.randint(10, 900)), chance.randint(1, calls))
        for day in MARCH[:4]
        for team in ("Red", "Blue")
    ]
    parts = defaultdict(Counter)
    for _, team, calls, wins in rows:
        parts[team,].update(calls=calls, wins=wins)
    table = [("day", "crew", "calls", "wins", "win_rate"), *((*row, f"{row[3] / row[2]:.1%}") for row in rows)]
    right = {team: 100 * own["wins"] / own["calls"] for team, own in parts.items()}
    return {"pitches": table}, "win_rate by crew", "SELECT crew, avg(win_rate) FROM pitches GROUP BY 1", right


def currencies(chance):
    codes = chance.sample(["USD", "EUR", "JPY", "GBP"], 2)
    rows = [(chance.choice(MARCH), code, chance.randint(1, 999)) for code in codes * 5]
    right = {(code,): sum(row[2] for row in rows if row[1] == code) for code in codes}
    return {"wires": [("day", "currency", "charge"), *rows]}, "total charge", "SELECT sum(charge) FROM wires", right


def total_rows(chance):
    label, rows = chance.choice(["全国", "All sites", "Company"]), []
    for day in MARCH[:4]:
        parts = [(day, site, chance.randint(1, 99)) for site in ("Ash", "Elm", "Oak")]
        rows += [(day, label, sum(part[2] for part in parts)), *parts]
    right = sum(row[2] for row in rows if row[1] == label)
    return (
        {"gates": [("day", "site", "entries"), *rows]},
        "total entries",
        "SELECT sum(entries) FROM gates",
        {(): right},
    )


@pytest.mark.parametrize("seed", range(3))
def test_totals_agree_with_python(tmp_path, seed):
    chance = random.Random(seed)
    traps = [trap(chance) for trap in (order_lines, unmatched_keys, void_rows, levels, ratios, currencies, total_rows)]
    project = make(tmp_path, {name: table for tables, *_ in traps for name, table in tables.items()})

    def figures(rows):
        return {tuple(row[:-1]): float(row[-1]) for row in rows}

    with QwenAssistant.open(project, model="none", today=TODAY) as assistant:
        for _, question, _, right in traps:
            (evidence,) = assistant.ask(question).to_dict()["evidence"]
            assert figures(evidence.get("rows", [])) == pytest.approx(dict(right)), question
    with reviewing(project.folder) as review:
        for _, _, sql, right in traps:
            outcome = review(sql).outcome
            assert isinstance(outcome, ToolFailure) or figures(outcome.rows) == pytest.approx(dict(right)), sql
