"""A briefing says each thing once, and the same things in both languages."""

import re
from contextlib import closing
from datetime import date, timedelta

import pytest
from bs4 import BeautifulSoup

from qwen_assistant.answer import PreparedToolCall
from qwen_assistant.boards.board import PinBoard
from qwen_assistant.boards.running import answer_to
from qwen_assistant.briefing.contents import briefing_for
from qwen_assistant.briefing.html_page import as_html
from qwen_assistant.briefing.text import as_lines, as_markdown
from qwen_assistant.project.project import Project
from tests.briefing.test_contents import briefing
from tests.support.boards import change_tables, write_daily_shop
from tests.support.browser import chromium
from tests.support.tutorial import write_tutorial

MONDAY = date(2026, 8, 24)
# Each label that touches a bar or is under 9 pixels high, and how many there are in all.
LABELS = """chart => {
  const boxes = selector => [...chart.querySelectorAll(selector)].map(e => [e.textContent, e.getBoundingClientRect()]);
  const marks = boxes('.role-mark path, .role-mark line'), labels = boxes('.role-axis-label text');
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return [labels.filter(([, a]) => a.height < 9 || marks.some(([, b]) => touch(a, b))).map(([t]) => t), labels.length];
}"""


@pytest.fixture(scope="module", params=["en", "zh"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def cafes(language, tmp_path_factory, clean_environment):
    return write_tutorial(tmp_path_factory.mktemp("cafes"), language)


@pytest.fixture(scope="module")
def weekly(cafes, language):
    return briefing(cafes, language=language, today=MONDAY)


def test_the_total_and_the_finding_are_given_once_with_one_expectation(weekly):
    page = BeautifulSoup(as_html(weekly), "lxml")
    replies = " ".join(reply.text for reply in page.select(".qa-reply"))
    for text in (replies, as_markdown(weekly), "\n".join(as_lines(weekly)), as_html(weekly, for_mail=True)):
        assert [text.count(figure) for figure in ("29,601", "1,438", "4,180", "4,146")] == [1, 1, 1, 0]
    # Neither may claim that nothing stands out.
    assert not re.search("Nothing stands|No segment|没有突出|没有异常：", as_markdown(weekly))
    queries = re.findall("```sql.+?```", as_markdown(weekly), re.S)
    assert len(queries) == len(set(queries)) == 4


def test_figures_still_point_at_their_cells(weekly):
    (answer,) = weekly.sections[1].items[0].answers
    (finding,) = answer.evidence[0].findings
    traced = {own.cells[0].field: answer.text[own.start : own.end] for own in answer.figures[:4]}
    assert traced == {"base": "4,122", "value": "1,438", "expected": "4,180", "difference": "-2,742"}
    assert (finding.base, finding.value) == (4122, 1438)


def test_rows_of_daily_totals_are_not_counted(weekly):
    assert len(weekly.sections[0].items[0].answers[0].evidence[0].measures) == 1
    assert not re.search("sales records|记录数", as_html(weekly))


def test_one_odd_day_is_still_told_beside_the_change(tmp_path):
    folder = write_daily_shop(tmp_path / "shop", "2026-03-30")
    change_tables(folder, "UPDATE sales SET amount = amount * 6 WHERE store_id = 2 AND day = '2026-03-25'")
    change, odd = (item.answers[0] for item in briefing(folder).sections[1].items)
    assert change.evidence[0].findings and "On Wednesday 25 March 2026" in odd.text
    assert "\n".join(as_lines(briefing(folder))).count("Wednesday 25 March") == 1


def test_a_pin_of_the_same_change_points_to_it(cafes, language):
    with closing(Project(cafes, "none", MONDAY)) as project:
        board = PinBoard(project, "ann", False, language)
        call = PreparedToolCall("analysis_tool", "Why did it fall last week?", {"kind": "change"})
        board.pin(answer_to(call, project).to_dict(), MONDAY)
        text = as_markdown(briefing_for(board, "week"))
    assert text.count("1,438") == 1 and re.search("See “Where revenue changed”|见下文“销售额的变化出在哪里”", text)


@pytest.mark.parametrize("today", [date(2026, 11, 9), date(2026, 12, 14), date(2029, 1, 1)])
def test_the_forecast_blames_stale_data_and_not_a_short_history(cafes, language, today):
    dates = {"start": str(today), "end": str(today + timedelta(6))}
    question, measure = ("Forecast", "revenue") if language == "en" else ("预测", "销售额")
    with closing(Project(cafes, "none", today)) as project:
        text = answer_to(PreparedToolCall("forecast_tool", question, {"measure": measure, **dates}), project).text
    assert re.match("The data is too stale .* 23 August 2026|数据未更新.*2026年8月23日", text)


@pytest.mark.slow
def test_a_waterfalls_labels_are_clear_of_its_bars_on_a_phone_and_a_desktop(weekly):
    with chromium() as browser:
        for width in (360, 1100):
            page = browser.new_page(viewport={"width": width, "height": 800})
            page.set_content(as_html(weekly))
            faulty, count = page.locator("#odd svg").evaluate(LABELS)
            assert faulty == [] and count > 4
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
