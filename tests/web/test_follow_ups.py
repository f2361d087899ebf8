"""Follow-ups, "Why?" and the chart switch, in real Chromium and with no model."""

import random
from datetime import date, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import traps
from tests.support.browser import running_app
from tests.support.projects import TODAY
from tests.web.test_figures import lit

pytestmark = pytest.mark.slow

HALVED = "<b>Leeds</b>"


@pytest.fixture(scope="module")
def address(clean_environment, tmp_path_factory):
    """One city's revenue is halved in February."""
    draw, days = random.Random(1), [date(2025, 10, 1) + timedelta(n) for n in range(180)]
    rows = [
        (day, city, round(draw.uniform(90, 110) / (1 + (city == HALVED and day.month == 2))))
        for day in days
        for city in (HALVED, "York", "Hull", "杭州", "Bath")
    ]
    project = traps.make(tmp_path_factory.mktemp("cities"), {"sales": [("day", "city", "revenue"), *rows]})
    with running_app("--model=none", f"--today={TODAY}", f"--project={project.folder}") as running:
        yield running


def test_a_total_is_compared_and_its_change_explained_by_two_clicks(visit, address):
    visitor = visit(address)
    total = visitor.ask("What was the revenue last month?")
    expect(total.get_by_role("button", name="Why?")).to_have_count(0)
    compared = visitor.reply_to(lambda: visitor.click("Against the month before"))
    shown = compared.locator(".qa-figures strong").all_inner_texts()[:2]
    expect(visitor.ask("why")).to_contain_text("choose “Why?”")
    turn = visitor.reply_to(lambda: visitor.click("Why?"))
    expect(turn.locator(".qa-reply")).to_contain_text(HALVED)
    waterfall = turn.get_by_test_id("stVegaLiteChart")
    for text in (*shown, HALVED):
        expect(waterfall).to_contain_text(text)
    figures = turn.locator(".qa-figure").all()
    assert len(figures) > 4
    for figure in figures:
        figure.hover()
        assert lit(turn), figure.inner_text()
    turn.get_by_text(f"SQL: {HALVED}").click()
    expect(turn.locator(".qa-folded[open] pre")).to_contain_text(f"'{HALVED}'")
    visitor.page.reload()
    expect(visitor.turns).to_have_count(4)
    expect(visitor.turns.last.get_by_test_id("stVegaLiteChart")).to_contain_text(HALVED)
    visitor.click("Pin", visitor.turns.last)
    expect(visitor.turns.last).to_contain_text("Pinned to the board.")
    visitor.go_to("Board")
    expect(visitor.page.locator(".qa-pin-title")).to_contain_text("last month against the period before")


def test_a_chart_is_switched_declined_and_saved_on_a_phone(visit, address):
    visitor = visit(address, locale="zh-CN", width=390)
    turn = visitor.ask("Revenue by city last month")
    chart = turn.get_by_test_id("stVegaLiteChart")
    turn.get_by_text("饼图", exact=True).click()
    expect(chart.locator(".mark-arc path")).to_have_count(5)
    with visitor.page.expect_download() as started:
        visitor.click("保存图片", turn)
    assert Path(started.value.path()).read_bytes()[:4] in (b"\x89PNG", b"<svg")
    turn.get_by_text("折线图", exact=True).click()
    expect(turn.locator(".qa-notice")).to_contain_text("not periods in time")
    expect(chart.locator(".mark-rect path")).to_have_count(5)
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
