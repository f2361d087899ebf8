"""A small business whose tables hold every trap for a total."""

import csv
from contextlib import contextmanager
from datetime import date

from qwen_assistant import create_project
from qwen_assistant.project.project import Project
from qwen_assistant.sql.hints import QuestionHints
from qwen_assistant.sql.review.passes import ReviewingQueryRunner

TODAY = date(2026, 4, 10)
TABLES = {
    "stores": "store_id,name,city\n1,Alpha,Leeds\n2,Beta,York\n3,Gamma,",
    "products": "product_id,name,genre,price\n1,Dawn,Jazz,90\n2,Noon,Rock,5\n3,Dusk,Folk,12",
    "orders": """order_id,order_date,store_id,total,status,is_test
1,2026-03-01,1,100,paid,0
2,2026-03-15,2,30,paid,0
3,2026-03-31,,12,paid,0
4,2026-03-20,9,5,partially refunded,0
5,2026-03-21,1,900,cancelled,0
6,2026-03-22,2,7,paid,1
7,2026-02-02,3,12,paid,0""",
    "order_items": """item_id,order_id,product_id,unit_price,quantity
1,1,1,90,1
2,1,2,5,2
3,2,2,5,3
4,2,2,5,3
5,3,3,12,1
6,4,2,5,1
7,5,1,90,10
8,6,3,7,1
9,7,3,12,1""",
    "export": """Invoice No,day,product,line_amount,invoice_total,branch
A-1,2026-03-01,Tea,10,30,North
A-1,2026-03-01,Cake,20,30,North
A-2,2026-03-31,Tea,10,10,South""",
    "inventory": """day,product,stock
2026-03-01,Widget,100
2026-03-01,Gadget,50
2026-03-02,Widget,80
2026-03-02,Gadget,70
2026-03-31,Widget,60""",
    "ads": """day,channel,clicks,signups,conversion_rate
2026-03-01,Search,10,5,50%
2026-03-31,Search,10000,100,1%
2026-03-01,Social,1000,100,10%""",
    "payouts": """day,payee,amount,currency
2026-03-01,Ann,100,USD
2026-03-15,Bo,100000,JPY
2026-02-01,Ann,50,USD""",
    "trips": "status,fare\ndone,5\ncancelled,7\nvoid,9",
    "till": "day,paid,balance\n2026-03-01,5,5\n2026-03-02,2,7\n2026-03-02,4,11",
    "bank": "day,memo,amount\n2026-03-01,rent,-800\n2026-03-02,sale,1000\n2026-03-31,fee,-20",
    "regions": """day,region,visitors
2026-03-01,All regions,60
2026-03-01,East,10
2026-03-01,West,50
2026-03-31,All regions,9
2026-03-31,East,4
2026-03-31,West,5""",
}


def write_tables(folder, tables):
    """Each is text, or rows with their header first."""
    for name, content in tables.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            file.write(content) if isinstance(content, str) else csv.writer(file).writerows(content)
    return [folder / f"{name}.csv" for name in tables]


def make(folder, tables):
    return create_project(folder / "project", db=write_tables(folder, tables), time_zone="Asia/Shanghai")


@contextmanager
def reviewing(folder, role=None):
    project = Project(folder, model="none", today=TODAY, role=role)
    try:
        yield lambda sql, **options: ReviewingQueryRunner(project.database, QuestionHints(), "en", **options).of(sql)
    finally:
        project.close()
