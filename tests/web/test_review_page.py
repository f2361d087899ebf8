"""Thumbs in the chat and the Review page, in real Chromium."""

from datetime import date

import pytest
from playwright.sync_api import expect

from qwen_assistant import QwenAssistant
from tests.support.browser import running_app
from tests.support.projects import TODAY, write_shop

pytestmark = pytest.mark.slow

FEBRUARY = "SELECT sum(amount) AS total FROM sales WHERE day BETWEEN '2026-02-01' AND '2026-02-28'"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp("shop"))


@pytest.fixture(scope="module")
def app(clean_environment, folder):
    with running_app("--model=none", f"--today={TODAY}", f"--project={folder}") as address:
        yield address


def give_thumb(turn, is_up):
    turn.get_by_test_id("stFeedback").get_by_role("radio").nth(0 if is_up else 1).click()


def test_last_month_is_approved_for_any_period_or_the_owner_is_asked(visit, app, folder):
    visitor = visit(app)
    page, question = visitor.page, "Revenue by store name last month"
    give_thumb(visitor.ask(question), is_up=True)
    visitor.ask("How fat was the piggy bank last month?")
    visitor.go_to("Review")
    page.get_by_text(question).click()
    visitor.click("Approve")
    expect(page.get_by_role("status").filter(has_text="Approved.")).to_contain_text("It holds for any period.")
    with QwenAssistant.open(folder, "none", date(2026, 4, 1)) as next_month:
        (found,) = next_month.ask(question).evidence
    assert (found.method, found.rows[0]) == ("verified", ("青州店", 120))

    page.get_by_role("tab", name="Unanswered").click()
    page.get_by_text("How fat was the piggy bank").click()
    page.get_by_role("textbox", name="SQL").fill(f"{FEBRUARY} AND day <> '2026-02-14'")
    visitor.click("Approve")
    expect(page.get_by_role("alert").filter(has_text="Which days is it for?")).to_contain_text("2026-02-14")
    visitor.click("Keep it for 1 to 28 February 2026 only")
    expect(page.get_by_role("status").filter(has_text="February 2026 only")).to_be_visible()
    page.get_by_role("tab", name="Approved").click()
    approved = page.get_by_role("tabpanel", name="Approved")
    expect(approved).to_contain_text("It holds for any period.")
    expect(approved).to_contain_text("It holds for 1 to 28 February 2026 only.")


def test_a_thumb_down_is_reviewed_with_its_reply_and_comment_in_the_pages_language(visit, app):
    visitor = visit(app, locale="zh-CN")
    page, comment = visitor.page, "<b>少了</b> **一家店**"
    give_thumb(visitor.ask("1月的收入是多少"), is_up=False)
    expect(page.get_by_role("textbox", name="哪里不对")).to_be_visible()
    turn = visitor.ask("上个月的收入是多少")
    give_thumb(turn, is_up=False)
    turn.get_by_role("textbox", name="哪里不对").fill(comment)
    visitor.click("发送意见", turn)
    expect(turn).to_contain_text("谢谢")

    visitor.go_to("审核")
    cards = page.get_by_role("tabpanel", name="反馈").get_by_test_id("stExpander")
    expect(cards.filter(has_text="1月的收入是多少")).to_be_visible()
    card = cards.filter(has_text="上个月的收入是多少")
    card.locator("summary").click()
    expect(card.locator(".qa-quote p")).to_contain_text(["120", comment])
    box = card.get_by_role("textbox", name="SQL")
    assert "2026-02-28" in box.input_value()
    for sql, button, cause in (
        ("SELECT sum(( FROM sales", "核准", "附近有语法错误"),
        ("SELECT nothing FROM sales", "试运行", "没有“nothing”这一列"),
    ):
        box.fill(sql)
        visitor.click(button, card)
        expect(card.get_by_role("alert")).to_contain_text(cause)
    card.get_by_role("textbox", name="问题").fill("那上个月呢")
    visitor.click("核准", card)
    expect(card.get_by_role("alert")).to_have_text("没有核准这个问题要靠前面的问题才能看懂。请改成一个完整的问法。")
