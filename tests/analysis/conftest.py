import json
from contextlib import closing
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from benchmarks.planted import SALES, TODAY, Sales, last_days, seeded_sales, write_project
from qwen_assistant import AnalysisTool

PERIOD, BASE = last_days(28), last_days(28, 28)
ODD_DAY = date(2026, 9, 2)
LEEDS_WEB = {"city": "Leeds", "channel": "web"}
ROLES = """
[roles.owner]
[roles.clerk]
hidden_columns = ["changed.channel"]
[roles.york]
row_filters = {changed = "city <> 'Leeds'"}
[roles.outsider]
tables = ["plain"]
"""


def _with(**columns):
    return SALES | {"columns": SALES["columns"] | columns}


def _tables():
    """Each is a name, its rows and its entry in the catalog."""
    sales = seeded_sales(1, dimensions=3, days=84)
    rows, changed = sales.rows, sales.planted(LEEDS_WEB, PERIOD, 0.5)
    is_recent, on_the_day = sales.of({}, PERIOD), sales.of({}, (ODD_DAY, ODD_DAY))
    yield "plain", rows, SALES
    yield "changed", changed, _with(city={"names": ["city", "城市"], "values": {"Leeds": ["利兹"]}})
    yield "overlapping", Sales(changed, sales.random).planted({"product": "tea"}, PERIOD, 1.6), SALES
    yield "all_down", sales.planted({}, PERIOD, 0.7), SALES
    yield "opened", rows[is_recent | (rows["city"] != "Truro")], SALES
    yield "closed", rows[~sales.of({"city": "Truro"}, PERIOD)], SALES
    yield "odd_day", sales.planted({}, (ODD_DAY, ODD_DAY), 1.6), SALES
    yield "low_day", sales.planted({}, (ODD_DAY, ODD_DAY), 0.5), SALES
    yield "odd_run", sales.planted({"city": "Hull"}, (ODD_DAY, date(2026, 9, 4)), 0.5), SALES
    yield "gap", rows[~on_the_day], SALES
    yield "city_gap", rows[~(on_the_day & (rows["city"] == "Hull"))], SALES
    yield "stale", rows[~sales.of({}, last_days(5))], SALES
    yield "weekdays", rows[rows["day"].dt.day_of_week < 5], SALES
    yield "now_and_then", rows[rows["day"].dt.day.isin([1, 2, 4, 7, 8, 9, 13, 16, 17, 19, 22, 25, 26, 30])], SALES
    yield "monthly", changed.assign(day=changed["day"].dt.to_period("M").dt.start_time), SALES

    # Rows of sales, half of the period's being lost; and their daily totals, which have no row where none was sold.
    events = seeded_sales(2, "events", dimensions=3, days=84).rows
    events = events[(events["day"] < pd.Timestamp(PERIOD[0])) | (events.index % 2 == 0)]
    yield "events", events, SALES
    totals = events.groupby(["day", "city", "channel", "product"]).agg(
        amount=("amount", "sum"), quantity=("day", "size")
    )
    yield "totals", totals.reset_index().drop(columns="quantity"), SALES
    yield "counted", totals.reset_index(), _with(quantity={"measure": "sum"})
    yield "hourly", pd.concat([changed, changed]), SALES

    is_void = sales.of({"city": "Bath"}, PERIOD)
    extra = [rows[is_void].assign(status="cancelled", gone=0), rows[is_void].assign(status="paid", gone=1)]
    entry = _with(status={"left_out": ["cancelled"]}) | {"standing_filter": "gone = 0"}
    yield "statuses", pd.concat([rows.assign(status="paid", gone=0), *extra]), entry
    money = _with(amount=SALES["columns"]["amount"] | {"apart_by": ["currency"]})
    yield "currencies", pd.concat([changed.assign(currency="CNY"), rows.assign(currency="JPY")]), money
    yield (
        "stock",
        changed,
        _with(amount={"measure": "sum", "level": True}) | {"levels_of": ["city", "channel", "product"]},
    )
    yield "private", changed, _with(city={"personal": True})
    orders = changed.assign(order_id=np.arange(len(rows)))
    entry = _with(amount={"measure": "sum", "once_per": "order_id"}) | {"counted_by": "order_id"}
    yield "lines", pd.concat([orders.assign(item="cup"), orders.assign(item="lid")]), entry

    cities = sorted(set(rows["city"]))
    shops = pd.DataFrame({"id": range(8), "name": cities, "region": ["north", "south", "east", "west"] * 2})
    yield "shops", shops, {"primary_key": ["id"], "name_column": "name"}
    linked = rows.assign(shop_id=rows["city"].map(cities.index)).drop(columns="city")
    linked["amount"] *= np.where(is_recent & (linked["shop_id"] % 4 == 1), 0.5, 1)
    yield "linked", linked, _with(shop_id={"references": "shops.id"})

    # The web converts worst, and gets three times the clicks in the period. No channel's own rate moves.
    is_web = rows["channel"] == "web"
    clicks = (rows["amount"] * np.where(is_web & is_recent, 30, 10)).round().astype(int)
    bought = sales.random.binomial(clicks, np.where(is_web, 0.02, 0.1))
    funnel = rows.assign(clicks=clicks, bought=bought, rate=100 * bought / clicks)
    counts = {name: {"measure": "sum"} for name in ("clicks", "bought")}
    entry = _with(**counts, rate={"measure": "value", "unit": "%", "ratio": "100 * sum(bought) / sum(clicks)"})
    yield "mixed", funnel, entry
    yield "worse", funnel.assign(clicks=clicks * np.where(is_recent & (rows["city"] == "York"), 2, 1)), entry


@pytest.fixture(scope="session")
def planted_folder(tmp_path_factory):
    names, rows, entries = zip(*_tables(), strict=True)
    metrics = {
        "middle": {"table": "plain", "sql": "median(amount)"},
        "per_order": {"table": "lines", "sql": "sum(amount) / count(DISTINCT order_id)"},
    }
    catalog = {"version": 2, "tables": dict(zip(names, entries, strict=True)), "metrics": metrics}
    settings = f'default_role = "owner"\n{ROLES}'
    return write_project(tmp_path_factory.mktemp("planted"), dict(zip(names, rows, strict=True)), catalog, settings)


@pytest.fixture(scope="session")
def tool(planted_folder):
    with closing(AnalysisTool(project=planted_folder, model="none", today=TODAY)) as own:
        yield own


def analyse(tool, kind, measure="", period=PERIOD, **more):
    days = {"start": str(period[0]), "end": str(period[1])} if period else {}
    return json.loads(tool.call({"kind": kind, "measure": measure, **days, **more}))


def figures(evidence, measure=0):
    return {own["kind"]: Decimal(str(own["value"])) for own in evidence["derived"] if own["measure"] == measure}


def segments(evidence):
    return [finding["segment"] for finding in evidence["findings"]]


def first_cell(tool, sql):
    return tool._project.require_database().all_rows(sql).rows[0][0]
