import random
import re
from collections import Counter
from decimal import Decimal

import pytest

from qwen_assistant.language.numbers import find_quantities
from qwen_assistant.language.words import language_of
from qwen_assistant.summary.figure_links import unlinked
from qwen_assistant.summary.plain import plain_lines
from tests.support.draft_cases import FOLDER, Draft, evidence_of, load_drafts, stream_through_check

DRAFTS = list(load_drafts(sorted(FOLDER.glob("*.yaml"))))


def test_the_drafts_cover_both_languages_and_every_corruption():
    counts = Counter((language_of(draft.case["question"]), draft.corruption) for draft in DRAFTS)
    for language in ("zh", "en"):
        assert counts[language, None] >= 200
        assert min(counts[language, kind] for kind in ("digit", "swap", "unit", "date")) >= 50


@pytest.mark.slow
def test_no_corrupted_draft_is_shown():
    outcomes = [(draft, *stream_through_check(draft)) for draft in DRAFTS if draft.corruption]
    assert [draft.text for draft, _, rejection in outcomes if rejection is None] == []
    assert [draft.text for draft, shown, r in outcomes if r.sentence.strip() and r.sentence.strip() in shown] == []


@pytest.mark.slow
def test_at_most_three_in_a_hundred_faithful_drafts_are_rejected():
    faithful = [draft for draft in DRAFTS if not draft.corruption]
    rejected = [draft.text for draft in faithful if stream_through_check(draft)[1]]
    assert len(rejected) <= 0.03 * len(faithful), rejected


def test_the_plain_rendering_of_a_table_passes_the_check():
    for case in {id(draft.case): draft.case for draft in DRAFTS if "table" in draft.case}.values():
        lines = plain_lines(evidence_of(case), language_of(case["question"]), [])
        text, _ = unlinked("\n".join(line.text for line in lines))
        assert stream_through_check(Draft(case, text, None))[1] is None, text


FORMS = {
    "收入最高的是哪些？": [
        "{0}以{a}元居首，其次是{1}（{b}元）和{2}（{c}元）。",
        "1. {0}：{a}元\n2. {1}：{b}元\n3. {2}：{c}元",
        "{0}、{1}、{2}的收入分别为{a}元、{b}元和{c}元。",
    ],
    "Which earned the most?": [
        "{0} leads with {a} yuan, ahead of {1} at {b} yuan. {2} made {c} yuan.",
        "Revenue was {a} yuan at {0}, {b} yuan at {1} and {c} yuan at {2}.",
    ],
}


def test_any_changed_digit_or_swapped_pair_is_caught():
    generator = random.Random(5)
    for _ in range(150):
        question = generator.choice(list(FORMS))
        form = generator.choice(FORMS[question])
        names = generator.sample(["青岛店", "大连店", "三亚店", "五常店", "Old Town", "Dock 7"], 3)
        values = sorted((generator.randrange(100_000, 9_999_999) for _ in names), reverse=True)
        table = {"columns": ["店", "收入"], "units": [None, "元"], "additive": [False, True]}
        case = {"question": question, "table": table | {"rows": list(zip(names, values, strict=True))}}

        def rejection(names, figures, form=form, case=case):
            text = form.format(*names, **dict(zip("abc", figures, strict=True)))
            return stream_through_check(Draft(case, text, None))[1]

        figures = [f"{value:,}" for value in values]
        assert rejection(names, figures) is None
        assert rejection([names[1], names[0], names[2]], figures)
        digit = generator.choice(list(re.finditer(r"\d", figures[2])))
        other = generator.choice([n for n in "123456789" if n != digit[0]])
        assert rejection(names, [*figures[:2], figures[2][: digit.start()] + other + figures[2][digit.end() :]])


@pytest.mark.parametrize(
    ("text", "value", "dimension"),
    [
        ("702.42万元", "7024200", "yuan"),
        ("¥7.02 million", "7020000", "yuan"),
        ("七百零二万", "7020000", None),
        ("2亿6359万", "263590000", None),
        ("百分之十二", "12", "ratio"),
        ("八五折", "8.5", "discount"),
        ("一米二", "1.2", "length"),
        ("零下3度", "-3", "celsius"),
        ("−4.6°F", "-4.6", "fahrenheit"),
        ("twenty-five minutes", "25", "duration"),
        ("1.23e-10", "1.23e-10", None),
        ("1234567890123456789", "1234567890123456789", None),
    ],
)
def test_spellings_of_a_number(text, value, dimension):
    (quantity,) = find_quantities(text)
    assert (quantity.value, quantity.unit and quantity.unit.dimension) == (Decimal(value), dimension)
