"""Pairs of sentences that differ in one word: the true one is shown, and the other is not."""

from decimal import Decimal

import pytest

from qwen_assistant.answer import Passage, PassageEvidence, ResultColumn
from qwen_assistant.summary.figures.facts import DraftRejected
from qwen_assistant.summary.figures.marks import MARK
from tests.summary.test_marks import MONTHS, SHOPS, WEATHER, money, shown, table

FALLS = table(
    [ResultColumn("店"), money("此前"), money("本期"), ResultColumn("增幅", "%", True)],
    ("江北店", 8000, 7400, Decimal("-7.5")),
    ("江南店", 5000, 4900, Decimal(-2)),
    ("江东店", 4000, 4020, Decimal("0.5")),
)
ORDERS = table(
    [ResultColumn("code"), ResultColumn("shop"), ResultColumn("item"), money("paid")],
    ("K11", "Leeds", "lamp", 90),
    ("K12", "York", "lamp", 70),
    ("K13", "Leeds", "desk", 40),
)
SERIES = table(
    [ResultColumn("month"), money("paid")], ("2026-01", 50), ("2026-02", 46), ("2026-03", 52), ("2026-04", 21)
)
LOCKERS = PassageEvidence([Passage("寄存.md", "小柜每天 30 元，大柜每天 50 元。")])
GROUPS = PassageEvidence([Passage("groups.md", "Groups of 20 or more get 15% off.")])


@pytest.mark.parametrize(
    ("evidence", "question", "draft", "true", "false"),
    [
        (FALLS, "各店怎么样", "江北店降了7.5%{D1}，@2%{D2}。", "江南店", "江东店"),
        (FALLS, "各店怎么样", "江东店@0.5%。", "增长", "下降"),
        (FALLS, "各店怎么样", "增幅最@的是江东店，为0.5%{D3}。", "大", "小"),
        (SHOPS, "Did Hull reach 500 yuan?", "Hull made 300{B3} yuan, 200{500-B3} yuan @ that.", "below", "above"),
        (SHOPS, "Did Hull reach 500 yuan?", "Hull made 300 yuan, 200 yuan @ that.", "under", "above"),
        (SHOPS, "Who is under 1,300?", "Hull made 300, followed by York with @.", "1,200", "1,300"),
        (SHOPS, "Who sells?", "Leeds, York and @ all sell.", "Hull", "York"),
        (SHOPS, "How did we do?", "1. Leeds – 1,500\n2. @ – 1,200", "York", "Greenfield"),
        (ORDERS, "List the orders", "The largest was K11, for a lamp sold at @, at 90{D1} yuan.", "Leeds", "York"),
        (MONTHS, "How did we do?", "February was the @, at 7,400{B1} yuan.", "lowest", "highest"),
        (
            SERIES,
            "How did we do?",
            "From January to March it was steady, ranging from 46{B2} in @.",
            "February to 52{B3} in March",
            "March to 52{B3} in February",
        ),
        (WEATHER, "Which day is best?", "The @ day is 1 April, with a high of 15{C1}°C.", "warmest", "wettest"),
        (WEATHER, "天气怎么样", "4月1日最高气温15℃，最@也有4℃。", "低", "高"),
        (LOCKERS, "What do lockers cost?", "It is @ [1].", "50 yuan for a big one and 30 yuan for a small one", "40"),
        (GROUPS, "Do 18 of us get a discount?", "Groups of 20 get @% off [1].", "15", "18"),
    ],
)
def test_one_word_decides(evidence, question, draft, true, false):
    assert shown(draft.replace("@", true), evidence, question=question)[0] == MARK.sub("", draft.replace("@", true))
    with pytest.raises(DraftRejected):
        shown(draft.replace("@", false), evidence, question=question)
