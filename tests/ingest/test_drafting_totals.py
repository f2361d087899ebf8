"""What the draft finds of how measures add up, and what it leaves alone."""

import duckdb
import pytest

from qwen_assistant.ingest.description import TableDescription
from qwen_assistant.ingest.drafting.draft import draft_catalog
from qwen_assistant.sql.catalog.aggregation_rules import rules_in


@pytest.fixture(scope="module")
def drafted(tmp_path_factory):
    file = tmp_path_factory.mktemp("drafts") / "table.csv"
    with duckdb.connect() as memory:

        def drafted(name, text):
            file.write_text(text.replace(" / ", "\n"), encoding="utf-8")
            memory.execute(f'CREATE OR REPLACE TABLE "{name}" AS FROM read_csv(?, header = true)', [str(file)])
            table = memory.table(f'"{name}"')
            described = TableDescription(name, dict(zip(table.columns, map(str, table.types), strict=True)))
            catalog = draft_catalog([described], lambda sql: memory.execute(sql).fetchall()).catalog
            return {
                f"{r.key} {','.join(r.columns)}: {','.join(r.values)}{'?' * r.is_unsure}" for r in rules_in(catalog)
            }

        yield drafted


D1, D2, D3, D4, D5, D6 = (f"2026-03-0{n}" for n in range(1, 7))
CASES = {
    "an order's amounts on its lines": (
        "明细",
        f"单号,日期,商品,小计,实付 / X1,{D1},茶,10,28 / X1,{D1},饼,20,28 / X2,{D2},茶,10,10",
        {"counted_by 单号: ", "once_per 实付: 单号?"},
    ),
    "a total that is the sum of quantity times price": (
        "sales",
        f"receipt,day,qty,price,amount / R01,{D1},2,5,17 / R01,{D1},1,7,17 / R02,{D2},1,5,5",
        {"counted_by receipt: ", "once_per amount: receipt"},
    ),
    "an order's number with no word for it": (
        "export",
        f"Name,Status,Total,Day,Item,Price / #1001,paid,50,{D1},a,30 / #1001,,,{D1},b,20 / #1002,voided,9,{D2},a,9",
        {"counted_by Name: ", "once_per Total: Name", "left_out Status: voided"},
    ),
    "two seats at one price": (
        "seats",
        f"booking_id,day,seat,amount / 1,{D1},A1,50 / 1,{D1},A2,50 / 2,{D2},B1,30",
        {"counted_by booking_id: "},
    ),
    "a customer who comes twice": ("sales", f"customer_id,day,amount / 1,{D1},5 / 1,{D1},5 / 2,{D2},7", set()),
    "a running total under any name": (
        "till",
        f"day,in,out,pot / {D1},5,0,5 / {D2},7,1,11 / {D3},0,2,9 / {D4},8,0,17 / {D5},0,4,13 / {D6},1,0,14",
        {"level pot: "},
    ),
    "balances of two accounts, the newest first": (
        "账",
        f"日期,账户,支出,余额 / {D3},甲,5,80 / {D3},乙,1,6 / {D2},甲,15,85 / {D2},乙,3,7 / {D1},甲,2,100",
        {"level 余额: 账户"},
    ),
    "stock in two warehouses": (
        "库存",
        f"日期,仓库,商品,数量 / {D1},东,茶,5 / {D1},西,茶,6 / {D1},东,饼,7 / {D2},东,茶,4 / {D2},西,茶,9",
        {"level 数量: 仓库,商品"},
    ),
    "headcount by year": (
        "staff",
        "year,unit,headcount,hires / 2024,A,10,2 / 2024,B,5,1 / 2025,A,12,7 / 2025,B,5,3",
        {"level headcount: unit"},
    ),
    "invoices, each with its own balance": (
        "ar",
        f"invoice_no,day,amount,balance / 11,{D1},50,20 / 12,{D2},70,70 / 13,{D3},10,0",
        set(),
    ),
    "customers, each with their own balance": ("t", f"customer,day,balance / Ann,{D1},20 / Bo,{D2},70", set()),
    "two amounts beside a direction": (
        "账单",
        "收支,订单金额,实付金额,手续费 / 支出,5,4,1 / 收入,7,7,1",
        {"apart_by 订单金额,实付金额: 收支"},
    ),
    "a payment that failed": ("t", "status,amount / Paid,5 / Failed,9", {"left_out status: Failed"}),
    "a job that failed": ("t", "status,cost / done,5 / failed,9", set()),
    "totals of some of the rows": (
        "t",
        "state,cost / Paused,5 / Enabled,9 / Total: Search,6",
        {"total_values state: Total: Search"},
    ),
    "a charge for each night": (
        "nights",
        f"booking_id,day,room_charge,breakfast / 1,{D1},90,5 / 1,{D1},90,0 / 2,{D2},70,5 / 2,{D2},70,6 / 3,{D3},80,1"
        f" / 3,{D3},80,2",
        {"counted_by booking_id: ", "once_per room_charge: booking_id?"},
    ),
    "a contract's amount beside each payment": (
        "回款",
        f"合同编号,合同金额,回款日期,回款金额 / H1,400,{D1},120 / H1,400,{D2},160 / H2,90,{D2},50 / H2,90,{D3},10",
        {"once_per 合同金额: 合同编号"},
    ),
    "rows that are not valid": ("采购", f"日期,金额,是否有效 / {D1},5,是 / {D2},9,否", {"left_out 是否有效: 否"}),
    "currencies by their signs": ("t", "billed_in,amount / JP¥,500 / €,7", {"apart_by amount: billed_in"}),
    "regions among their provinces": (
        "t",
        "地区,销售额 / 江苏,8 / 浙江,6 / 华东区,14 / 广东,9 / 广西,2 / 华南区,11 / 全国,25",
        {"total_values 地区: 全国,华东区,华南区"},
    ),
    "a branch that begins like a total": (
        "jobs",
        f"day,branch,revenue / {D1},All Saints,150 / {D1},York,150 / {D2},All Saints,20 / {D3},York,90",
        set(),
    ),
    "a region that equals two others": (
        "t",
        "地区,销售额 / 全国,60 / 华东,10 / 华北,20 / 华南,30",
        {"total_values 地区: 全国"},
    ),
    "members by month": (
        "gym",
        f"day,club,members / {D1},North,500 / {D1},South,300 / {D2},North,510 / {D2},South,290",
        {"level members: club"},
    ),
    "a short running total": (
        "t",
        f"day,raised,pot / {D1},100,100 / {D2},50,150 / {D3},200,350 / {D4},25,375",
        {"level pot: "},
    ),
    "refunds that are not negative": ("t", "type,amount / Sale,100 / Refund,50", {"apart_by amount: type"}),
    "refunds that are": ("t", "type,amount / Sale,100 / Sale,70 / Refund,-50", set()),
    "a country above its parts": ("t", "area,homes / UK,1001 / England,700 / Wales,300", {"total_values area: UK"}),
    "units under another name": ("t", "品名,进货量,规格 / 米,2,吨 / 米,500,公斤", {"apart_by 进货量: 规格"}),
    "a bill's figures on each dish": (
        "点单",
        f"账单号,日期,菜价,实收,就餐人数 / B1,{D1},88,120,3 / B1,{D1},40,120,3 / B2,{D2},68,90,2 / B2,{D2},30,90,2",
        {"counted_by 账单号: ", "once_per 实收,就餐人数: 账单号"},
    ),
    "meters in numbered rooms": (
        "抄表",
        f"日期,房间,电表读数 / {D1},101,1200 / {D1},102,800 / {D2},101,1350 / {D2},102,890",
        {"level 电表读数: 房间"},
    ),
    "a list of products": ("products", f"product,added,stock / tea,{D1},5 / cake,{D2},9", set()),
    "stock that came in": ("moves", f"day,product,stock_in / {D1},tea,5 / {D2},tea,9", set()),
    "a margin and an average": (
        "月报",
        "店,收入,成本,单数,毛利率,客单价 / 甲,200,150,8,0.25,25 / 乙,90,30,4,0.667,22.5",
        {
            'ratio 毛利率: 1.0 * (sum("收入") - sum("成本")) / nullif(sum("收入"), 0)',
            'ratio 客单价: 1.0 * sum("收入") / nullif(sum("单数"), 0)',
        },
    ),
    "a rate without its parts, and a price": (
        "sales",
        "quantity,unit_price,amount,tax_rate / 2,5,10,0.06 / 3,7,21,0.13",
        set(),
    ),
    "currencies by their codes, beside a converted amount": (
        "fees",
        "paid_in,amount,amount_usd,quantity / EUR,5,6,1 / GBP,7,9,2",
        {"apart_by amount: paid_in"},
    ),
    "units": ("采购", "品名,数量,单位,金额 / 米,5,袋,50 / 油,2,桶,90", {"apart_by 数量: 单位"}),
    "a unit that is an organisation": ("采购", "单位,数量 / 一中,5 / 二小,2", set()),
    "debits and credits": ("t", "type,amount / DR,5 / CR,9", {"apart_by amount: type"}),
    "actual and budget": ("t", "version,revenue / Actual,5 / Budget,9", {"apart_by revenue: version"}),
    "a loss is no money out": ("t", "shop,profit / a,-5 / b,9", set()),
    "statuses": (
        "订单",
        "订单状态,金额 / 已完成,5 / 已取消,9 / 部分退款,2 / 已全额退款,1 / 退款中,3 / 交易关闭,4 / 未取消,4",
        {"left_out 订单状态: 已取消,已全额退款,交易关闭"},
    ),
    "a flag that is not yet set": ("t", "是否作废,金额 / 否,5 / 否,9", {"left_out 是否作废: 是"}),
    "a refund that takes its sale back": ("t", "status,revenue / paid,5 / paid,9 / refunded,-5", set()),
    "a cancelled subscription": ("t", "status,paid / active,5 / cancelled,9", set()),
    "a subject called test": ("t", "kind,points / test,5 / essay,9", set()),
    "a total by its name, above a part of its parts": (
        "t",
        "省份,销量 / 全国,100 / 甲,30 / 乙,20",
        {"total_values 省份: 全国"},
    ),
    "a total by its rows alone": (
        "t",
        f"day,shop,sales / {D1},Acme,9 / {D1},a,4 / {D1},b,5 / {D2},Acme,3 / {D2},a,1 / {D2},b,2 / {D3},Acme,8"
        f" / {D3},a,1 / {D3},b,7",
        {"total_values shop: Acme"},
    ),
    "a sum by chance, and a name like a total's": ("t", "shop,sales / a,10 / b,20 / c,30 / All Saints,4", set()),
}


@pytest.mark.parametrize(("name", "text", "rules"), CASES.values(), ids=CASES)
def test_the_rules_drafted(drafted, name, text, rules):
    assert drafted(name, text) == rules
