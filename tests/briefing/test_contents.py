"""What a briefing holds, as a page, as Markdown and as lines."""

import json
from contextlib import closing
from datetime import date

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.briefing.contents import briefing_for
from qwen_assistant.briefing.html_page import as_html
from qwen_assistant.briefing.text import as_lines, as_markdown
from qwen_assistant.cli.main import run
from qwen_assistant.project.project import Project
from tests.support.boards import change_tables, pin, write_daily_shop
from tests.support.projects import SECRETS, TODAY

MARKUP = '<img src=//a.example onerror="x"> [a](https://a.example) **b** `c` |d| ```'
BY_STORE = "SELECT name, sum(amount) AS revenue FROM sales JOIN stores ON stores.id = store_id GROUP BY 1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, clean_environment):
    """Last week, one store took a fifth of its usual. Another's name, and a pin's title, are full of markup."""
    folder = write_daily_shop(tmp_path_factory.mktemp("daily"), "2026-03-30")
    change_tables(
        folder, "UPDATE sales SET amount = amount / 5 WHERE store_id = 4 AND day BETWEEN '2026-03-23' AND '2026-03-29'"
    )
    change_tables(folder, "UPDATE stores SET name = ? WHERE id = 3", MARKUP)
    with closing(Project(folder, "none", TODAY)) as project:
        board = PinBoard(project, "ann", True, "en")
        board.rename(pin(board, "Takings by store", BY_STORE), MARKUP)
        pin(board, "What is the total pay?")
    return folder


def briefing(folder, period="week", language="en", today=TODAY, role=None):
    with closing(Project(folder, "none", today, role)) as project:
        return briefing_for(PinBoard(project, None, False, language), period)


@pytest.fixture(scope="module")
def weekly(folder):
    return briefing(folder)


def test_it_has_the_overview_the_pins_what_is_odd_and_the_forecast(weekly, folder):
    sections = {section.name: section.items for section in weekly.sections}
    assert (list(sections), weekly.staleness) == (["overview", "pins", "odd", "forecast"], [])
    assert weekly.title == "Maple Books: weekly briefing, 23 to 29 March 2026"
    with closing(Project(folder, "none", TODAY)) as project:
        sql = "SELECT sum(amount) FROM sales WHERE day BETWEEN '2026-03-23' AND '2026-03-29'"
        ((total,),) = project.database.all_rows(sql).rows
    assert float(sections["overview"][0].answers[0].evidence[0].figure("total").value) == pytest.approx(float(total))
    # The store is the only one in its region.
    items = sections["overview"] + sections["odd"]
    found = [own for item in items for own in item.answers[0].evidence[0].findings if own.segment]
    assert len(found) == 1 and {"Hidden Harbour", "south"} & set(found[0].segment.values())
    assert [day.date.day for day in sections["forecast"][0].answers[0].evidence[0].days] == [31, 1, 2, 3, 4, 5, 6]


def test_the_page_loads_nothing_and_users_text_stays_text(weekly):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(as_markdown(weekly))
    pages = [BeautifulSoup(page, "lxml") for page in (as_html(weekly), as_html(weekly, for_mail=True), markdown)]
    for page in pages:
        assert page.select("script, img, link, iframe, a, [src], [href], [onerror], h3 *, td *") == []
        assert MARKUP in [title.text for title in page.select("h3")]
        assert MARKUP in [cell.text for cell in page.select("td")]
    assert pages[0].select("svg") and all("SUM(amount)" in pages[n].text for n in (0, 2))


def test_a_role_gets_nothing_that_is_hidden_from_it(weekly, folder):
    clerks = briefing(folder, role="clerk", language="zh")
    assert [section.title for section in clerks.sections] == ["概览", "异常与变化", "预测"]
    everything = json.dumps(clerks.to_dict(), ensure_ascii=False) + as_html(clerks)
    assert [secret for secret in SECRETS if secret in everything] == []
    assert "987,654" in as_markdown(weekly)


def test_stale_data_is_said_to_be_stale_and_is_no_fall(folder):
    late = briefing(folder, "day", today=date(2026, 4, 10))
    lines = as_lines(late)
    assert late.title.endswith("9 April 2026 (the data is stale)")
    assert "the last day in “sales records” is 30 March 2026" in lines[0] and lines[1].endswith("30 March 2026.")
    assert late.sections[0].items[0].answers[0].evidence[0].end == date(2026, 3, 30)
    # Only the Monday of this week is held, and it is compared with a Monday.
    partial = briefing(folder, today=date(2026, 4, 6))
    overview = partial.sections[0].items[0].answers[0].evidence[0]
    assert len(partial.staleness) == 1 and overview.figure("difference").percent > 0


def test_the_command_writes_each_kind_of_file(folder, tmp_path, capsys):
    common = ["brief", f"--project={folder}", f"--today={TODAY}", "--role=clerk"]
    assert run([*common, "-o", str(tmp_path / "b.html"), "--language=en", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["start"] == "2026-03-30"
    assert "<h1>Maple Books: daily briefing, 30 March 2026</h1>" in (tmp_path / "b.html").read_text(encoding="utf-8")
    assert run([*common, "--period=month"]) == 0
    assert capsys.readouterr().out.startswith("# Maple Books月报：2026年2月1日至2月28日\n")
    for wrong in (["-o", "b.pdf"], ["-o", str(tmp_path / "no" / "b.md")], ["--send"], ["--again"], ["--period=year"]):
        assert run([*common, *wrong]) == 2
    assert [file.name for file in tmp_path.iterdir()] == ["b.html"]
