from dataclasses import replace
from datetime import date

import pytest
from bs4 import BeautifulSoup

from qwen_assistant.answer.display.charts import charts_for
from qwen_assistant.answer.tables import PartialPeriod
from tests.answer.display.test_tables_and_exports import DAYS, answer_with, stored, table


@pytest.mark.parametrize(
    ("evidence", "kinds"),
    [
        (table("buyer fee#", [("a", 2), ("b", 1)]), []),
        (table("day fee#", [(day, 1) for day in (*DAYS, DAYS[-1])]), []),
        (table("buyer day fee#", [("ab"[n % 2], day, 1) for n, day in enumerate(DAYS)]), []),
        (table("day fee#", [(day, 1) for day in DAYS]), ["line"]),
        (table("shop day fee#", [(shop, day, 1) for shop in "ab" for day in DAYS]), ["line"]),
    ],
)
def test_records_get_no_chart_unless_there_is_one_for_each_period(evidence, kinds):
    assert [chart.kind for chart in charts_for(stored(replace(evidence, lists_records=True)), "en")] == kinds


@pytest.mark.parametrize(("months", "mark"), [(3, "path[opacity='0.4']"), (5, "path[fill='white']")])
@pytest.mark.parametrize(("language", "word"), [("en", "partial"), ("zh", "不完整")])
def test_part_of_a_month_is_marked_in_the_chart_and_its_caption(months, mark, language, word):
    part = PartialPeriod(date(2026, 1, 17), date(2026, 1, 31), (0,))
    evidence = replace(table("month fee#", [(f"2026-0{n + 1}", 9) for n in range(months)]), part_periods=[part])
    (chart,) = charts_for(stored(evidence), language)
    assert word in chart.caption and "17" in chart.caption
    assert [word in point["tip"] for point in chart.spec["data"]["values"]] == [True] + [False] * (months - 1)
    assert len(BeautifulSoup(answer_with(evidence)._repr_html_(), "lxml").select(f"svg {mark}")) == 1


def test_a_long_label_stands_whole_above_its_bar():
    names = ["Northern Harbour Wholesale and Retail Company", "上海浦东国际机场二号航站楼出发层"]
    (chart,) = charts_for(stored(table("shop fee#", [(name, 1) for name in names])), "en")
    assert [point["x"] for point in chart.spec["data"]["values"]] == names
    assert chart.spec["encoding"]["y"]["axis"]["labelAlign"] == "left"
