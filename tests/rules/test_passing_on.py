"""The kinds of question that the rules leave to a model, beside the nearest forms that they answer."""

import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.laundry import has_no_figure, planned_rows

_FILES = {
    "sales": """date,shop,product,revenue,orders,unit price,cost
2026-02-01,Alder,Kite,100,1,10,5
2026-03-01,Alder,Kite,1000,10,10,50
2026-03-01,Birch,Sled,800,50,20,40
2026-03-14,Cedar,Kite,600,40,10,30
2026-03-14,Damson,Sled,400,30,20,20
2026-03-31,Elder,Kite,200,20,10,10
""",
    "门店收入": "日期,门店,收入\n2026-03-01,青禾店,100\n2026-03-02,青禾店,110\n2026-03-01,白鹭店,150\n",
    "订单": "订单编号,下单日期,实收金额,退款金额\n1,2026-03-01,80,0\n2,2026-03-03,45,45\n3,2026-03-04,100,100\n",
    "discounts": "Product,Discount Band,Discounts,Date\nKite,Low,80,2026-03-01\nSled,High,420.5,2026-03-02\n",
    "games": "team name,3pt made,score total\nOwls,5,80\nOwls,7,91\nFoxes,9,77\n",
    "lessons": "date,coach,revenue\n2026-03-01,Ada,60\n2026-03-01,,90\n2026-03-02,Bo,15\n",
    "bookings": "booking_id,date,status\n1,2026-03-01,attended\n2,2026-03-01,missed\n3,2026-03-02,attended\n",
    "visits": "visit_id,date,customer_id,gym\n1,2026-03-01,7,Crux\n2,2026-03-02,7,Loft\n3,2026-03-02,8,Loft\n",
    "jobs": "job_id,order_date,quantity\n1,2026-03-01,500\n2,2026-03-02,250\n",
    "drinks": "date,drink,quantity,amount\n2026-03-01,Mocha,20,60\n2026-03-01,Latte,30,90\n2026-03-02,Mocha,5,15\n",
}
TOP_3 = "top 3 shops by revenue last month"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Each file is a project of its own. ` / ` parts the turns of a conversation."""
    assistants = {}

    def last_answer(table, turns):
        if table not in assistants:
            source = tmp_path_factory.mktemp("pass_on") / f"{table}.csv"
            source.write_text(_FILES[table], encoding="utf-8")
            folder = create_project(source.parent / "project", db=source).folder
            assistants[table] = QwenAssistant.open(folder, model="none", today="2026-04-10")
        conversation = None
        for question in turns.split(" / "):
            answer = assistants[table].ask(question, conversation)
            conversation = answer.conversation_id
        return answer

    yield last_answer
    for assistant in assistants.values():
        assistant.close()


_PASSED_ON = {
    "another figure of a place in a ranking": ("sales", f"{TOP_3} / How many orders did the third one have?"),
    "another measure after a ranking": ("sales", f"{TOP_3} / And orders?"),
    "two changes at once": ("sales", "Alder revenue last month / And orders in February?"),
    "a name that may replace or narrow": ("sales", "Alder revenue last month / What about Sled?"),
    "a question that may keep the period": ("sales", "Revenue last month / Orders by shop"),
    "the same, after one that was declined": ("sales", "Revenue last month / cumulative / Orders by shop"),
    "an edit of one that was declined": ("sales", "Revenue last month / Profit by shop / only Alder"),
    "a weekend within a month, or the last": ("sales", "Revenue last month / And on Saturday?"),
    "that month of a year": ("sales", "Which month had the highest revenue this year? / Orders that month"),
    "a pronoun for a record with no name": ("门店收入", "最大的一笔 / 它的收入"),
    "a pronoun with nothing before it": ("sales", "What was its revenue?"),
    "the total of a top N": ("sales", "What is the total revenue of the top 3 shops?"),
    "the same, in Chinese": ("门店收入", "收入前两名的门店合计多少"),
    "the same, with its measure twice": ("门店收入", "收入最高的两个门店的总收入是多少"),
    "a first place that names nobody": ("lessons", "Which coach had the highest revenue?"),
    "a running total": ("门店收入", "上个月每天的累计收入"),
    "a span that ends on a day": ("sales", "Revenue for the fortnight ending 14 March"),
    "a span that only starts": ("sales", "Revenue from 14 March"),
    "a span that only ends": ("sales", "Revenue before 14 March"),
    "the days after a month": ("门店收入", "2月以后的收入"),
    "a list of periods": ("sales", "Revenue in February and March"),
    "a name to drop": ("sales", "Show revenue last month and drop Alder"),
    "two questions in one": ("门店收入", "上个月收入一共多少，青禾店多少"),
    "how many, of an amount": ("订单", "有多少订单退款了"),
    "how many, by a verb": ("订单", "上个月有多少订单没有付款"),
    "how long, of money": ("sales", "How long does Kite take?"),
    "a price that is not the cost": ("sales", "What is the price of a Kite?"),
    "orders among a day's figures": ("drinks", "How many times last month?"),
    "pieces or money": ("drinks", "Which drink sold the most?"),
    "an average of a row, a day or a group": ("drinks", "Average amount"),
    "a threshold on a count of nothing": ("sales", "How many days more than Kite 1000"),
    "a count of what passes a count": ("visits", "How many customers have been at two or more different gyms?"),
    "a count, where pieces are kept": ("jobs", "order count last month"),
    "a count of the groups that pass": ("sales", "How many shops have revenue over 500?"),
}


@pytest.mark.parametrize(("table", "turns"), _PASSED_ON.values(), ids=_PASSED_ON)
def test_it_gets_no_figure(ask, table, turns):
    answer = ask(table, turns)
    assert has_no_figure(answer), answer.text


@pytest.mark.parametrize(
    ("table", "turns", "rows"),
    [
        ("sales", f"{TOP_3} / What about Elder?", [("Elder", 200)]),
        ("sales", f"{TOP_3} / How many orders did they have?", [("Birch", 50), ("Cedar", 40), ("Alder", 10)]),
        ("sales", f"{TOP_3} / by orders", [("Birch", 50), ("Cedar", 40), ("Damson", 30)]),
        ("sales", "Revenue last month / Orders by product / Orders by product", [("Sled", 80), ("Kite", 71)]),
        ("sales", "Revenue last month / new question, orders by product", [("Sled", 80), ("Kite", 71)]),
        ("bookings", "How many bookings were attended?", [(2,)]),
        ("discounts", "How much did we give in discounts last month?", [(500.5,)]),
        ("games", "Which team name has the most 3pt made?", [("Owls", 12)]),
        ("games", "total score by team name", [("Owls", 171), ("Foxes", 77)]),
        ("门店收入", "上个月哪个门店收入最高", [("青禾店", 210)]),
        ("门店收入", "上个月收入前两名的门店 / 第二名", [("白鹭店", 150)]),
    ],
)
def test_the_nearest_sure_form_is_answered(ask, table, turns, rows):
    assert planned_rows(ask(table, turns)) == rows


def test_a_name_after_a_verified_ranking_is_not_called_the_highest(highway):
    first = highway.ask("收入最高的前三个服务区是哪些？")
    answer = highway.ask("宜春呢", first.conversation_id)
    own = highway.sql("SELECT sum(pay_sum) FROM bss_business_day_data WHERE service_name = '宜春服务区'")
    assert (answer.evidence[0].rows[0][-1], "最高" in answer.text) == (own.rows[0][0], False)


def test_the_third_is_the_third_row_of_the_ranking(highway):
    first = highway.ask("收入最高的前三个服务区是哪些？")
    assert highway.ask("第三名", first.conversation_id).evidence[0].rows == first.evidence[0].rows[2:]


def test_a_follow_up_that_is_passed_on_is_not_read_with_the_question_before(highway):
    first = highway.ask("上个月支付宝收入")
    assert has_no_figure(highway.ask("占比呢", first.conversation_id))


def test_a_column_that_makes_no_plan_is_not_replaced_by_a_synonym(highway):
    first = highway.ask("便利店上个月的收入")
    assert has_no_figure(highway.ask("哪个品类最高", first.conversation_id))


def test_the_same_period_of_last_year_ends_where_this_one_has_got_to(park):
    answer = park.ask("去年同期", park.ask("今年有多少游客").conversation_id)
    assert [f"{start} {end}" for start, end in answer.evidence[0].periods] == ["2025-01-01 2025-03-31"]


@pytest.mark.parametrize("question", ["上个月哪种票收入最高", "什么票最好卖"])
def test_which_kind_is_not_answered_with_one_record(park, question):
    assert has_no_figure(park.ask(question))
