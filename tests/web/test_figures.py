"""Figures, and the rows behind them, in real Chromium."""

import csv
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from qwen_assistant.project.project import Project
from qwen_assistant.service.service import AssistantService
from qwen_assistant.store.owner import UserInRole
from tests.support.browser import running_app
from tests.support.figures import answer_to, figure, keep, shop_answer
from tests.support.projects import SECRETS, TODAY, write_shop

pytestmark = pytest.mark.slow

TIP = "figure => { const tip = getComputedStyle(figure, '::after'); return tip.display == 'block' ? tip.content : '' }"
LIT = "all => all.filter(place => getComputedStyle(place).boxShadow != 'none').map(place => place.innerText)"


@pytest.fixture(scope="module")
def opened(clean_environment, tmp_path_factory):
    """Signs a user in, in a role, at a stored answer."""
    folder = write_shop(tmp_path_factory.mktemp("shop"), "\n[server]\nauthentication = true\n")
    with (
        closing(AssistantService(Project(folder, "none", TODAY))) as service,
        running_app("--model=none", f"--today={TODAY}", f"--project={folder}") as address,
    ):

        def opened(visit, role, answer, **options):
            owner, visitor = UserInRole(role, role), visit(address, **options)
            keep(service.store, owner, answer)
            visitor.page.locator("input[type=password]").fill(service.store.api_keys.add(role, role, False)[1])
            visitor.click("Sign in")
            visitor.click(answer.question)
            visitor.turns.first.get_by_test_id("stFeedback").wait_for()
            visitor.settle()
            return visitor, visitor.turns.first

        opened.audit = service.store.audit
        yield opened


def lit(turn):
    return turn.locator("[data-lit]").evaluate_all(LIT)


def test_staff_trace_a_cell_a_sum_and_a_citation_and_open_a_totals_rows(visit, opened, owner):
    visitor, turn = opened(visit, "owner", shop_answer(owner))
    cell, computed, total, cited = turn.locator(".qa-figure").all()
    assert (cell.inner_text(), cell.evaluate(TIP), lit(turn)) == ("170", "", [])
    cell.hover()
    assert "青岛店 · revenue: 170" in cell.evaluate(TIP)
    assert lit(turn) == ["170"]
    computed.click()
    assert "170 / (170 + 170)" in computed.evaluate(TIP)
    assert lit(turn) == ["170", "170"]
    cited.click()
    assert lit(turn) == ["[1] returns.md Refunds"]
    visitor.click("[1]", turn)
    expect(turn.locator(".qa-cited")).to_be_visible()
    visitor.page.keyboard.press("Escape")

    firsts = turn.locator(".st-key-behind tbody td:first-child")
    total.press("Enter")
    expect(firsts).to_have_text(["120", "100", "70", "50"])
    expect(turn.locator(".st-key-behind")).to_contain_text("13900001111")
    expect(turn.locator(".st-key-behind thead")).to_contain_text("store name")
    turn.locator("td[data-rows]").last.click()
    expect(firsts).to_have_text(["120", "50"])
    visitor.click("Hide the rows", turn)
    expect(firsts).to_have_count(0)


def test_a_visitor_on_a_phone_gets_only_the_rows_and_columns_of_their_role(visit, opened, clerk):
    answer = answer_to(clerk, "SELECT count(*) AS stores FROM stores", "3 stores.", [figure("3", "3", (0, 0))])
    visitor, turn = opened(visit, "clerk", replace(answer, conversation_id="conv_2_00000000"), has_touch=True)
    visitor.page.set_viewport_size({"width": 390, "height": 800})
    turn.locator(".qa-figure").tap()
    panel = turn.locator(".st-key-behind")
    expect(panel.locator("tbody tr")).to_have_count(3)
    table = panel.locator(".qa-table")
    assert table.evaluate("table => getComputedStyle(table, '::before').display") == "block"
    left = table.locator("td").first.bounding_box()["x"]
    table.evaluate("table => table.scrollTo(500, 0)")
    assert table.locator("td").first.bounding_box()["x"] == pytest.approx(left, abs=1)
    with visitor.page.expect_download() as started:
        visitor.click("CSV", panel)
    file = Path(started.value.path()).read_text(encoding="utf-8-sig")
    assert len(list(csv.reader(file.splitlines()))) == 4
    assert not any(secret in file + visitor.page.content() for secret in SECRETS)
    assert {record.question for record in opened.audit.latest(9, "clerk")} == {"Rows behind a figure of: How much?"}
