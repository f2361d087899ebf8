"""An invented chain of laundries, the same rows under Chinese names and under English ones."""

import random
import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from string import Template
from zoneinfo import ZoneInfo

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.answer import TableEvidence

TODAY = date(2025, 10, 15)
_FIRST_DAY = date(2024, 1, 1)
_ZONE = ZoneInfo("Asia/Shanghai")

# `$word` is replaced by its Chinese name, or by itself.
_SCHEMA = """
CREATE TABLE $branches (
    $branch_id INTEGER PRIMARY KEY,
    $branch_name TEXT,
    $city TEXT,
    $floor_area INTEGER,
    $status INTEGER -- $codes
);
CREATE TABLE $services ($service_id INTEGER PRIMARY KEY, $service_name TEXT, $category TEXT, $price INTEGER);
CREATE TABLE $branch_services ($branch_id INTEGER REFERENCES $branches, $service_id INTEGER REFERENCES $services);
CREATE TABLE $orders (
    $order_id INTEGER PRIMARY KEY, $order_date INTEGER, $branch_id INTEGER, $service_id INTEGER, $customer_id INTEGER,
    $channel TEXT, $revenue INTEGER, $weight INTEGER, $rating INTEGER
);
CREATE TABLE $claims ($claim_id INTEGER PRIMARY KEY, $claim_time INTEGER, $branch_id INTEGER, $compensation INTEGER);
"""
_NAMES = {
    **{"branches": "门店", "branch_id": "门店编号", "branch_name": "门店名称", "city": "城市", "floor_area": "面积"},
    **{"status": "状态", "services": "服务", "service_id": "服务编号", "service_name": "服务名称", "category": "类别"},
    **{
        "price": "单价",
        "branch_services": "门店服务",
        "orders": "订单",
        "order_id": "订单编号",
        "order_date": "下单日期",
    },
    **{"customer_id": "客户编号", "channel": "渠道", "revenue": "收入", "weight": "重量", "rating": "评分"},
    **{"claims": "理赔", "claim_id": "理赔编号", "claim_time": "理赔时间", "compensation": "赔偿金额"},
}
_CODES = {"zh": "状态：1=营业，2=关闭", "en": "Status: 1=open, 2=closed"}
CHINESE = {
    **{"Maple Court": "枫林店", "Harbour East": "海港东店", "Harbour West": "海港西店", "Willow Lane": "柳巷店"},
    **{"Cedar Hill": "松岭店", "Orchard Gate": "果园店", "Leeds": "杭州", "York": "苏州", "Bristol": "南京"},
    **{
        "Ironing": "熨烫",
        "Dry Cleaning": "干洗",
        "Dyeing": "染色",
        "Darning": "织补",
        "Care": "护理",
        "Repair": "修复",
    },
    **{"Counter": "柜台", "Locker": "自助柜", "Courier": "快递"},
}

# Two branches share the largest floor area, five are open, and Orchard Gate has no orders.
_BRANCHES = [
    (1, "Maple Court", "Leeds", 120, 1),
    (2, "Harbour East", "Leeds", 80, 1),
    (3, "Harbour West", "York", 120, 1),
    (4, "Willow Lane", "York", 60, 1),
    (5, "Cedar Hill", "Bristol", 95, 1),
    (6, "Orchard Gate", "Bristol", None, 2),
]
_SERVICES = [(1, "Ironing", "Care", 15), (2, "Dry Cleaning", "Care", 40), (3, "Dyeing", "Repair", 90)]
_SERVICES += [(4, "Darning", "Repair", 55)]
# Five branches offer two services each, and only two of them offer Dyeing.
_OFFERS = {1: (1, 2), 2: (1, 3), 3: (2, 3), 4: (1, 2), 5: (2, 4), 6: (1,)}
# The day of Cedar Hill's first order.
_OPENING = date(2025, 9, 1)


def _days():
    return (_FIRST_DAY + timedelta(n) for n in range((TODAY - _FIRST_DAY).days + 1))


def _orders(draw):
    for day in _days():
        for _ in range(draw.randint(2, 5)):
            branch = draw.choice([1, 1, 1, 2, 2, 3, 3, 4, *[5] * (day >= _OPENING)])
            keys = (branch, draw.choice(_OFFERS[branch]), draw.randint(1, 400))
            channel = draw.choice(["Counter", "Counter", "Counter", "Locker", "Locker", "Courier"])
            yield day, *keys, channel, draw.randint(20, 900), draw.randint(1, 30), draw.choice([2, 3, 4, 5, 5, None])


def _claims(draw):
    """At half past midnight, which in UTC is still the day before."""
    for day in _days():
        if day.day == 1 or draw.random() < 0.4:
            yield datetime.combine(day, time(0, 30)), draw.randint(1, 4), draw.randint(10, 300)


_ROWS = {
    "branches": _BRANCHES,
    "services": _SERVICES,
    "branch_services": [(branch, service) for branch, offered in _OFFERS.items() for service in offered],
    "orders": [(n, *row) for n, row in enumerate(_orders(random.Random(1)), 1)],
    "claims": [(n, *row) for n, row in enumerate(_claims(random.Random(2)), 1)],
}


def _fill(connection, language, store):
    names = _NAMES if language == "zh" else {name: name for name in _NAMES}
    connection.executescript(Template(_SCHEMA).substitute(names, codes=_CODES[language]))
    for table, rows in _ROWS.items():
        stored = [[store(cell) for cell in row] for row in rows]
        connection.executemany(f"INSERT INTO {names[table]} VALUES ({', '.join('?' * len(rows[0]))})", stored)
    connection.commit()


class Laundry:
    """The project as drafted, with no edits, and a plain copy of its rows to check it against."""

    def __init__(self, folder, language):
        self.language = language
        with closing(sqlite3.connect(folder / "source.db")) as source:
            _fill(source, language, self._stored)
        self.folder = create_project(folder / "project", db=folder / "source.db").folder
        self.assistant = QwenAssistant.open(self.folder, model="none", today=TODAY)
        self._plain = sqlite3.connect(":memory:")
        _fill(self._plain, "en", lambda cell: str(cell) if isinstance(cell, date) else cell)
        self._plain.executescript(
            "CREATE VIEW o AS SELECT *, order_date AS day FROM orders JOIN branches USING (branch_id) "
            "JOIN services USING (service_id);"
            "CREATE VIEW c AS SELECT *, date(claim_time) AS day FROM claims JOIN branches USING (branch_id)"
        )

    def _stored(self, cell):
        if isinstance(cell, datetime):
            return int(cell.replace(tzinfo=_ZONE).timestamp() * 1000)
        return int(f"{cell:%Y%m%d}") if isinstance(cell, date) else self.name(cell)

    def name(self, english):
        return CHINESE.get(english, english) if self.language == "zh" else english

    def either(self, chinese, english):
        return chinese if self.language == "zh" else english

    def ask(self, *questions):
        """The answer to the last question of a conversation."""
        conversation = None
        for question in questions:
            answer = self.assistant.ask(question, conversation)
            conversation = answer.conversation_id
        return answer

    def rows(self, sql):
        """From SQLite, in English names. `o` is orders and `c` is claims, with what they refer to and a `day`."""
        return comparable([map(self.name, row) for row in self._plain.execute(sql)])

    def close(self):
        self.assistant.close()
        self._plain.close()


def comparable(rows):
    def plain(cell):
        if isinstance(cell, int | float | Decimal):
            return round(float(cell), 4)
        return str(cell) if isinstance(cell, date) else cell

    return [tuple(map(plain, row)) for row in rows]


def planned_rows(answer):
    assert answer.status == "answered", answer.text
    (table,) = answer.evidence
    assert table.method == "planned"
    return comparable(table.rows)


def has_no_figure(answer):
    has_table = any(isinstance(item, TableEvidence) for item in answer.evidence)
    return answer.status in ("no_evidence", "clarify") and not has_table
