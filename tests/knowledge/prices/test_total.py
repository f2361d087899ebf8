import random
from decimal import Decimal

import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.model_server import call
from tests.support.projects import TODAY


def total_of(answer):
    totals = [derived["value"] for item in answer.to_dict()["evidence"] for derived in item.get("derived", [])]
    return Decimal(totals[0]) if totals else None


@pytest.fixture
def museum(tmp_path):
    def ask(prices, question):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs" / "prices.md").write_text(f"# Admission\n\n{prices}\n", encoding="utf-8")
        project = create_project(tmp_path / "project", docs=tmp_path / "docs")
        with QwenAssistant.open(project.folder, model="none", today=TODAY) as assistant:
            return assistant.ask(question)

    return ask


@pytest.mark.parametrize(
    ("question", "total"),
    [
        ("两个大人一个小孩门票一共多少钱", 1047),
        ("两大一小多少钱", 1047),
        ("一家四口去玩要花多少钱", 1296),
        ("我和老婆带两个孩子和一个70岁的老人，门票总共多少钱", 1495),
        ("两个大人带一个90厘米的孩子，一共多少钱", 798),
        ("2个成人，1个小孩身高1.5米，门票多少钱", 1197),
        ("一个大人两个小孩，一个0.9米一个1.2米，多少钱", 648),
        ("两张成人年卡和一张儿童年卡多少钱", 3497),
        ("买2张成人票和2张快速通行证一共多少钱", 1098),
        ("What would tickets cost for two adults, a student and two kids?", 1615),
        ("How much for my wife and me and a 5-year-old?", 1047),
        ("How much for me, my wife and two kids?", 1296),
        ("我、老婆和两个孩子多少钱", 1296),
        ("Tell me, how much for my wife and two kids?", 897),
        ("How much for two adults and a 20-year-old son?", 1197),
        ("我和老公带18岁的儿子，门票多少钱", 1197),
        ("How much for two adults, two kids and a 5-year-old?", 1545),
        ("两个大人和一个5岁的，多少钱", 1047),
        ("我和老婆两个大人带一个小孩多少钱", None),
        ("两个大人一个60岁老人多少钱", None),
        ("两个大人一个残疾人多少钱", None),
        ("两个大人一个小孩吃饭多少钱", None),
        ("两个大人带孩子多少钱", None),
        ("一家五口，两个大人一个小孩多少钱", None),
        ("25个大人多少钱", None),
        ("How much are annual passes for 2 adults?", None),
    ],
)
def test_a_total_is_given_only_where_every_word_is_accounted_for(park, question, total):
    answer = park.ask(question)
    assert total_of(answer) == total
    assert total is None or (f"{total:,}" in answer.text and "[1]" in answer.text)


@pytest.mark.parametrize("question", ["老人票多少钱", "国庆成人票多少钱", "How much is a student ticket?"])
def test_one_persons_price_comes_from_the_price_list(park, question):
    (found,) = park.ask(question).evidence
    assert "199 元" in found.passages[0].text


def test_any_party_pays_the_sum_of_its_prices(park):
    prices, chance = {"大人": 399, "小孩": 249, "学生": 319, "老人": 199}, random.Random(6)
    for _ in range(15):
        party = {payer: chance.randint(1, 3) for payer in chance.sample(sorted(prices), chance.randint(2, 4))}
        counted = [f"{chance.choice([count, '一两三'[count - 1]])}个{payer}" for payer, count in party.items()]
        answer = park.ask(chance.choice(["", "、", "和", "，"]).join(counted) + "一共多少钱")
        assert total_of(answer) == sum(prices[payer] * count for payer, count in party.items()), counted


@pytest.mark.parametrize(
    ("prices", "total"),
    [
        ("Adult tickets cost $12.50 and child tickets cost $6.", Decimal(31)),
        ("It is £20 for adults and £8 for children. Children under 3 years enter free.", Decimal(48)),
        ("| Ticket | Price |\n|---|---|\n| Adult | €15 |\n| Child | €5 |", Decimal(35)),
        ("| 票种 | 价格（元） |\n|---|---|\n| 成人 | 80 |\n| 儿童 | 40 |", Decimal(200)),
        ("| Ticket | Weekday | Weekend |\n|---|---|---|\n| Adult | $15 | $20 |\n| Child | $5 | $8 |", None),
        ("Adult tickets are from $12. Child tickets cost $6.", None),
        ("Adult tickets cost $12.", None),
    ],
)
def test_other_price_lists(museum, prices, total):
    assert total_of(museum(prices, "How much for 2 adults and 1 child?")) == total


_POOL = "| Ticket | Price |\n|---|---|\n| Adult swim | £8.50 |\n| Junior swim (under 16) | £4.25 |"
_POOL += "\n\nChildren under 3 go free."
_LESSONS = "私教课每节200元，小班课每节80元。购买10节及以上打九折。"


@pytest.mark.parametrize(
    ("prices", "question", "total"),
    [
        (_POOL, "How much for two adults and a 9-year-old?", Decimal("21.25")),
        (_POOL, "How much for two adults and a 2-year-old?", Decimal(17)),
        (_POOL, "How much for two adults and a 17-year-old?", None),
        (f"{_POOL} A family ticket is £20.", "How much for two adults and two children?", None),
        (_LESSONS, "3节私教课多少钱", Decimal(600)),
        (_LESSONS, "10节私教课多少钱", None),
    ],
    ids=range(6),
)
def test_ages_family_tickets_and_discounts_for_quantity(museum, prices, question, total):
    assert total_of(museum(prices, question)) == total


def test_a_model_may_give_the_total_but_not_its_own_sum(server):
    question = "两个大人一个小孩一共多少钱"
    with QwenAssistant.open("park", today=TODAY) as park:
        server.script(call("rag_tool"), "2 张成人票和 1 张儿童票一共 1,047 元[1]。")
        assert park.ask(question).text.startswith("2 张成人票和 1 张儿童票一共 1,047 元")
        server.script(call("rag_tool"), "一共 1,147 元[1]。", "一共 798 元[1]。")
        assert park.ask(question).text.startswith("合计 1,047 元")
        server.script(call("rag_tool"), "成人票每张 399 元[1]。")
        assert "合计 1,047 元" in park.ask(question).text
