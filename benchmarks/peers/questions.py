"""Questions about the highway sample, each with its SQL, its true rows and a true reply."""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle
from typing import Any

import duckdb

TODAY = date(2026, 3, 31)
_FIRST_DAY = date(2023, 1, 1)
_SHORTEST_DAYS, _LONGEST_DAYS = 7, 90


@dataclass(frozen=True)
class Kind:
    question: str
    # None starts with WITH, which Vanna takes for a write.
    sql: str
    # {0}, {1}... are the result's cells, row by row.
    reply: str


@dataclass(frozen=True)
class Case:
    question: str
    sql: str
    cells: list[Any]
    reply: str
    is_verified: bool


_TAKINGS = "FROM bss_business_day_data t WHERE t.oper_date BETWEEN '{start}' AND '{end}' AND t.delete_ts IS NULL"
_TRAFFIC = "FROM bss_car_day_count c WHERE c.count_date BETWEEN '{start}' AND '{end}' AND c.delete_ts IS NULL"
_OPEN_AREAS = "SELECT service_area_name FROM bss_service_area WHERE service_state = 1 AND delete_ts IS NULL ORDER BY 1"
_DAILY = f"(SELECT oper_date, sum(pay_sum) AS revenue {_TAKINGS} GROUP BY oper_date) d"

# The sample's catalog has a verified query for these.
VERIFIED = (
    Kind(
        "What was the total revenue {en}?",
        f"SELECT sum(pay_sum) AS revenue {_TAKINGS}",
        "The total revenue {en} was {0:,.2f} yuan.",
    ),
    Kind(
        "{zh}{area}的收入是多少？",
        f"SELECT service_name, sum(pay_sum) AS revenue {_TAKINGS} AND service_name = '{{area}}' GROUP BY service_name",
        "{zh}，{0}的收入为 {1:,.2f} 元。",
    ),
)
ORDINARY = (
    Kind(
        "Top 3 service areas by traffic {en}",
        "SELECT a.service_area_name, sum(c.customer_count) AS vehicles FROM bss_car_day_count c "
        "JOIN bss_service_area a ON a.id = c.service_area_id WHERE c.count_date BETWEEN '{start}' AND '{end}' "
        "AND c.delete_ts IS NULL AND a.delete_ts IS NULL GROUP BY a.service_area_name ORDER BY vehicles DESC LIMIT 3",
        "{0} had {1:,} vehicles, {2} had {3:,} and {4} had {5:,}.",
    ),
    Kind(
        "{zh}各车型的车流量",
        f"SELECT car_type, sum(customer_count) AS vehicles {_TRAFFIC} GROUP BY car_type ORDER BY vehicles DESC",
        "{zh}，{0} {1:,} 辆，{2} {3:,} 辆，{4} {5:,} 辆，{6} {7:,} 辆。",
    ),
    Kind(
        "How many orders did {area} have {en}?",
        f"SELECT sum(order_sum) AS orders {_TAKINGS} AND service_name = '{{area}}'",
        "{area} had {0:,} orders {en}.",
    ),
    Kind(
        "{zh}各品类的收入",
        "SELECT b.classify, sum(t.pay_sum) AS revenue FROM bss_business_day_data t "
        "JOIN bss_branch b ON b.branch_name = t.branch_name WHERE t.oper_date BETWEEN '{start}' AND '{end}' "
        "AND t.delete_ts IS NULL AND b.delete_ts IS NULL GROUP BY b.classify ORDER BY revenue DESC",
        "{0}收入 {1:,.2f} 元，{2} {3:,.2f} 元，{4} {5:,.2f} 元，{6} {7:,.2f} 元，{8} {9:,.2f} 元。",
    ),
    Kind(
        "What was the standard deviation of each day's total revenue {en}?",
        f"SELECT round(stddev_samp(revenue), 2) AS deviation FROM {_DAILY}",
        "The standard deviation {en} was {0:,.2f} yuan.",
    ),
    Kind(
        "{zh}，单日总收入的最高值比最低值高出多少？",
        f"SELECT max(revenue) - min(revenue) AS gap FROM {_DAILY}",
        "{zh}，两者相差 {0:,.2f} 元。",
    ),
    Kind(
        "On how many days {en} was revenue higher than on the day before?",
        "SELECT count(*) AS days FROM (SELECT revenue - lag(revenue) OVER (ORDER BY oper_date) AS rise "
        f"FROM {_DAILY}) r WHERE rise > 0",
        "That happened on {0} days {en}.",
    ),
)


class Questions:
    """Deals the kinds in turn and never uses a period twice, so that no cache of readings or answers can help."""

    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self._database = database
        self._random = random.Random(0)
        self._used: set[tuple[date, date]] = set()
        self._kinds = {False: cycle(ORDINARY), True: cycle(VERIFIED)}
        areas = database.execute(_OPEN_AREAS)
        self._areas = [name for (name,) in areas.fetchall()]

    def deal(self, count: int, is_verified: bool) -> list[Case]:
        return [self._case(next(self._kinds[is_verified]), is_verified) for _ in range(count)]

    def _case(self, kind: Kind, is_verified: bool) -> Case:
        start, end = self._new_period()
        words = {
            "start": start,
            "end": end,
            "en": f"from {start} to {end}",
            "zh": "到".join(f"{day.year}年{day.month}月{day.day}日" for day in (start, end)),
            "area": self._random.choice(self._areas),
        }
        sql = kind.sql.format(**words)
        cells = [cell for row in self._database.execute(sql).fetchall() for cell in row]
        return Case(kind.question.format(**words), sql, cells, kind.reply.format(*cells, **words), is_verified)

    def _new_period(self) -> tuple[date, date]:
        while True:
            start = _FIRST_DAY + timedelta(self._random.randrange((TODAY - _FIRST_DAY).days - _LONGEST_DAYS))
            period = start, start + timedelta(self._random.randrange(_SHORTEST_DAYS, _LONGEST_DAYS))
            if period not in self._used:
                self._used.add(period)
                return period
