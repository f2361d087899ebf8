"""A draft's numbers, with marks and without, against the cells that they state."""

import random
from dataclasses import replace
from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import pytest

from qwen_assistant.answer import Passage, PassageEvidence, ResultColumn, TableEvidence, WeatherDay, WeatherEvidence
from qwen_assistant.sql.review.derived import derive
from qwen_assistant.summary.check.checker import DraftChecker
from qwen_assistant.summary.drafts import checked_sentences, whole_sentences
from qwen_assistant.summary.figures.facts import DraftRejected
from qwen_assistant.summary.figures.marks import MARK

TODAY = date(2026, 3, 31)


def table(fields, *rows, **more):
    derived = derive(fields, list(rows), is_whole=True)
    return TableEvidence(
        sql="", method="generated", fields=fields, rows=list(rows), total_rows=len(rows), derived=derived, **more
    )


def money(name):
    return ResultColumn(name, "元", True, True)


SHOPS = table(
    [ResultColumn("shop"), money("revenue"), ResultColumn("rating", None, True)],
    ("Leeds", 1500, 4.1),
    ("York", 1200, 4.6),
    ("Hull", 300, 3.8),
)
MONTHS = table([money("jan_revenue"), money("feb_revenue")], (8000, 7400))
CHANGES = table(
    [ResultColumn("店"), money("1月收入"), money("2月收入"), ResultColumn("环比", "%", True)],
    ("江北店", 8000, 7400, Decimal("-7.5")),
    ("江南店", 5000, 5600, Decimal(12)),
)
PRICES = PassageEvidence([Passage("fees.md", "Adults pay 180 yuan."), Passage("fees.md", "Children pay 90 yuan.")])
DAY = {"kind": "forecast", "location": "Leeds", "temp_min_c": 4}
WEATHER = WeatherEvidence(
    [
        WeatherDay(date=date(2026, 4, 1), condition="clear sky", temp_max_c=15, rain_mm=0, **DAY),
        WeatherDay(date=date(2026, 4, 2), condition="light rain", temp_max_c=11, rain_mm=6.5, **DAY),
    ]
)


def shown(draft, *evidence, question="How did we do?"):
    """The text and its figures, as the draft arrives a character at a time."""
    growing = (draft[:end] for end in range(1, len(draft) + 1))
    checker = DraftChecker(list(evidence), question, TODAY)
    text, figures = "", []
    for piece in checked_sentences(whole_sentences(growing, SimpleNamespace(was_cut_off=False)), checker, ""):
        figures += [figure.moved(len(text)).to_dict() for figure in piece.figures]
        text += piece.text
    return text, [(text[f["start"] : f["end"]], f["cells"], f.get("expression")) for f in figures]


def cell(row, column, evidence=0):
    return {"evidence": evidence, "row": row, "column": column}


@pytest.mark.parametrize("has_marks", [True, False])
def test_each_figure_has_its_cells(has_marks):
    draft = "Leeds made 1,500{B1} yuan of 3,000 yuan{sum(B)}. That is 25%{(B1-B2)/B2} more than York."
    text, figures = shown(draft if has_marks else MARK.sub("", draft), SHOPS)
    assert text == "Leeds made 1,500 yuan of 3,000 yuan. That is 25% more than York."
    assert figures == [
        ("1,500", [cell(0, 1)], None),
        ("3,000", [{"evidence": 0, "derived": 0}], None),
        ("25%", [cell(0, 1), cell(1, 1)], "(1500 - 1200) / 1200"),
    ]


def test_rows_are_numbered_on_through_the_evidence():
    _, figures = shown(
        "Hull made 300{B3} yuan. Thursday reaches 11°C{C5}. Children pay 90 yuan [2].", SHOPS, WEATHER, PRICES
    )
    assert [cells for _, cells, _ in figures] == [
        [cell(2, 1)],
        [{"evidence": 1, "day": 1, "field": "temp_max_c"}],
        [{"evidence": 2, "passage": 1}],
    ]


def test_a_sum_of_prices_links_to_their_passages():
    _, figures = shown("You pay 450{2*180+90} yuan [1][2].", PRICES, question="What do two adults and a child pay?")
    assert figures == [("450", [{"evidence": 0, "passage": 0}, {"evidence": 0, "passage": 1}], "2 * 180 + 90")]


def test_code_puts_a_slip_in_the_arithmetic_right():
    text, _ = shown("Revenue fell 7.55%{B1/A1-1} in February, to 7,400{B1} yuan.", MONTHS)
    assert text == "Revenue fell 7.50% in February, to 7,400 yuan."


@pytest.mark.parametrize("mark", ["{B1}", " {B1}", "{{B1}}", "｛B1｝", "{b1}", "{the first row}", "{}", "{A1}"])
def test_no_mark_reaches_the_user(mark):
    assert shown(f"Leeds made 1,500{mark} yuan. York made 1,200 yuan{{B2", SHOPS)[0] == (
        "Leeds made 1,500 yuan. York made 1,200 yuan"
    )


def test_braces_in_a_stored_name_are_no_mark():
    odd = replace(SHOPS, rows=[("Leeds {new}", 1500, 4.1), *SHOPS.rows[1:]])
    assert shown("Leeds {new} made 1,500{B1} yuan.", odd)[0] == "Leeds {new} made 1,500 yuan."


TRUE = [
    (SHOPS, "Which shops made over 1,000 yuan?", "Leeds and York made over 1,000 yuan."),
    (MONTHS, "Did February reach 7,500 yuan?", "No, it did not reach 7,500 yuan. February made 7,400{B1} yuan."),
    (MONTHS, "How did we do?", "Revenue fell from 8,000{A1} yuan in January to 7,400{B1} yuan in February."),
    (MONTHS, "How did we do?", "February made 7,400{B1} yuan, down 600{A1-B1} yuan, or 7.5%{1-B1/A1}, on January."),
    (CHANGES, "各店怎么样", "江北店2月收入下降7.5%{D1}，江南店增长12%{D2}。"),
    (CHANGES, "各店怎么样", "江北店降幅最大，从8,000{B1}元降至7,400{C1}元，属于正常波动。"),
    (SHOPS, "How did we do?", "York has the highest rating, 4.6{C2}, and Hull the lowest revenue, 300{B3} yuan."),
    (SHOPS, "How did we do?", "Leeds and York together made 2,700{B1+B2} yuan, or 90%{(B1+B2)/sum(B)} of the total."),
    (WEATHER, "Will it rain?", "Wednesday is forecast to be dry, and Thursday has 6.5{D2} mm of rain."),
]


@pytest.mark.parametrize(("evidence", "question", "draft"), TRUE)
def test_a_true_draft_is_shown_with_marks_or_without(evidence, question, draft):
    bare = MARK.sub("", draft)
    assert shown(draft, evidence, question=question)[0] == shown(bare, evidence, question=question)[0] == bare


FALSE = [
    (MONTHS, "How did we do?", "January made 7,400{B1} yuan and February 8,000{A1} yuan."),
    (MONTHS, "How did we do?", "Revenue went from 7,400{B1} yuan to 8,000{A1} yuan."),
    (MONTHS, "How did we do?", "Revenue rose 7.5%{B1/A1-1} in February."),
    (MONTHS, "How did we do?", "Revenue fell 8.1%{A1/B1-1} in February."),
    (MONTHS, "How did we do?", "February made 8,000{A1} yuan, up from 7,400{B1} yuan."),
    (MONTHS, "Did February reach 7,500 yuan?", "Yes, February made 7,500 yuan. It fell 600{A1-B1} yuan."),
    (MONTHS, "Did February top 9,000 yuan?", "Yes, it was over 9,000 yuan, at 7,400{B1} yuan."),
    (CHANGES, "各店怎么样", "江南店下降12%{D2}。"),
    (CHANGES, "各店怎么样", "江北店增长7.5%{D1}。"),
    (CHANGES, "各店怎么样", "江北店1月收入7,400{C1}元，2月收入8,000{B1}元。"),
    (CHANGES, "各店怎么样", "江南店降幅最大，2月收入5,600{C2}元。"),
    (SHOPS, "How did we do?", "York made 1,500{B1} yuan."),
    (SHOPS, "How did we do?", "Hull has the highest rating, 3.8{C3}."),
    (SHOPS, "How did we do?", "Leeds made 1,500{B1} dollars."),
    (SHOPS, "How did we do?", "Leeds made 1,500{B1} yuan because of the spring promotion."),
    (WEATHER, "Will it rain?", "Thursday is forecast to be dry, with a high of 11°C{C2}."),
]


@pytest.mark.parametrize(("evidence", "question", "draft"), FALSE)
def test_a_false_draft_is_rejected_with_marks_or_without(evidence, question, draft):
    for text in (draft, MARK.sub("", draft)):
        with pytest.raises(DraftRejected):
            shown(text, evidence, question=question)


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        ("Leeds made 1,500{B2} yuan.", "not its mark's figure, 1,200"),
        ("Leeds made 1,500{B9} yuan.", "no cell B9"),
        ("Leeds made 2,055{B1*1.37} yuan.", "1.37 in a mark is not in the evidence"),
        ("Leeds made 999{999} yuan.", "not in the evidence"),
        ("The ratings come to 12.5{sum(C)}.", "must not be added up"),
        ("Leeds made 5{B1/(B2-B2)} yuan.", "cannot be computed"),
    ],
)
def test_a_wrong_mark_is_rejected_with_its_cause(draft, cause):
    with pytest.raises(DraftRejected, match=cause):
        shown(draft, SHOPS)


def test_rows_in_different_currencies_are_not_compared():
    mixed = table(
        [ResultColumn("currency"), ResultColumn("paid", None, True, in_several_units=True)], ("EUR", 90), ("GBP", 40)
    )
    for draft in ("EUR is 50{B1-B2} more than GBP.", "EUR is 50 more than GBP."):
        with pytest.raises(DraftRejected):
            shown(draft, mixed)


def test_a_claim_with_no_figure_needs_a_passage():
    draft = "Leeds made 1,500 yuan. The spring promotion lifted footfall."
    assert shown(draft, SHOPS)[0].strip() == "Leeds made 1,500 yuan."
    memo = PassageEvidence([Passage("memo.md", "The spring promotion lifted footfall.")])
    assert shown(f"{draft[:-1]} [1].", SHOPS, memo)[0].endswith("lifted footfall [1].")


def test_whatever_a_mark_holds_a_shown_figure_is_its_expression():
    chance, passed = random.Random(19), 0
    terms = ["B1", "B2", "B3", "sum(B)", "2", "100", "B7", "A1", "(", ")", "max(B1:B3)", "__import__('os')", "9**9**9"]
    values = {"B1": "1500", "B2": "1200", "B3": "300", "sum(B)": "3000", "max(B1:B3)": "1500"}
    for _ in range(300):
        first, sign, second = chance.choice(terms), chance.choice("+-*/"), chance.choice(terms)
        numbers = [values.get(term, term) for term in (first, second)]
        written = abs(eval(sign.join(numbers))) if all(map(str.isdigit, numbers)) else 77
        try:
            text, figures = shown(f"It comes to {written:.2f}{{{first}{sign}{second}}}.", SHOPS)
        except DraftRejected:
            continue
        ((number, cells, expression),) = figures
        assert ("{" in text, bool(cells)) == (False, True)
        assert expression is None or round(abs(eval(expression)), 2) == float(number)
        passed += 1
    assert passed > 30
