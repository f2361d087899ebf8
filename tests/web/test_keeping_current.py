"""An owner's second month, in real Chromium."""

import re
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from qwen_assistant import create_project
from qwen_assistant.project.project import Project
from qwen_assistant.store.feedback import QueryApproval
from qwen_assistant.store.owner import UserInRole
from tests.support.browser import running_app
from tests.support.orders import FEBRUARY, HEADER, JANUARY, catalog, total, write
from tests.support.projects import TODAY

pytestmark = pytest.mark.slow

APPROVED = "takings of all orders"


@pytest.fixture(scope="module")
def app(clean_environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("owner")
    tables = [write(folder / "orders.csv", JANUARY), write(folder / "fees.csv", ["2026-03-01,a,1"], "day,shop,amount")]
    project = create_project(folder / "p", tables).folder
    with closing(Project(project)) as opened:
        feedback, sql = opened.storage.open().feedback, "SELECT sum(amount) FROM orders"
        number = feedback.add(UserInRole("ann", "user"), date(2026, 3, 1), APPROVED, sql, True)
        feedback.approve({number: QueryApproval(APPROVED, sql)}, "ann")
    with running_app("--model=none", f"--today={TODAY}", f"--project={project}") as address:
        yield SimpleNamespace(address=address, project=project, total=lambda table="orders": total(table, project))


def upload(owner, name, rows, header=HEADER, tab="Tables"):
    owner.open("upload")
    owner.page.get_by_role("tab", name=tab).click()
    file = {"name": name, "mimeType": "text/plain", "buffer": "\n".join([header, *rows]).encode()}
    owner.page.get_by_role("tabpanel", name=tab).locator("input[type=file]").set_input_files(file)


def sees(owner, *texts):
    main = owner.page.get_by_test_id("stMain")
    for text in texts:
        expect(main).to_contain_text(text)
    owner.settle()
    assert not re.search(r"--[a-z]", main.text_content())


def choose(owner, label, option):
    owner.page.get_by_role("combobox", name=label).click()
    owner.page.get_by_role("option", name=option, exact=True).click()


def test_an_update_is_offered_first_and_a_loss_must_be_agreed_to(app, visit):
    owner = visit(app.address)
    upload(owner, "orders.csv", ["103,2026-01-31,Leeds,30", "104,2026-01-31,York,45", *FEBRUARY])
    sees(owner, "orders: 2 added, 1 changed, 1 unchanged. Rows afterwards: 6.", "Rows are matched by order_id.")
    owner.page.get_by_text("Replace", exact=True).click()
    sees(owner, "would lose its rows for 2026-01-30 (2)", "To keep them, choose Update above.")
    expect(owner.page.get_by_role("button", name="Import")).to_be_disabled()
    owner.page.get_by_text("Update", exact=True).click()
    sees(owner, "2 added")
    owner.click("Import")
    sees(owner, "Updated orders")
    assert app.total() == 108

    owner.go_to("Data")
    sees(owner, "2026-01-30 – 2026-02-02", "57 days ago", "orders goes back to its earlier rows: 4, from 6 now.")
    owner.click("Take it back")
    sees(owner, "Took back the import of orders.csv (20")
    assert app.total() == 100


def test_a_renamed_column_is_matched_and_the_approved_query_still_answers(app, visit):
    owner = visit(app.address)
    upload(owner, "orders.csv", JANUARY, HEADER.replace("amount", "net"))
    owner.page.get_by_text("Replace", exact=True).click()
    sees(owner, f"'amount', which the approved query '{APPROVED}' names")
    choose(owner, "Which column of orders", "amount")
    sees(owner, "will replace the table")
    owner.click("Import")
    sees(owner, "Replaced orders")
    owner.go_to("Chat")
    expect(owner.ask(APPROVED).locator(".qa-figures strong")).to_have_text("100")


def test_another_shops_file_is_placed_and_keyed_in_chinese(app, visit):
    owner = visit(app.address, locale="zh-CN")
    upload(owner, "西店.csv", ["2026-03-01,b,2"], "day,shop,amount", "表格")
    sees(owner, "它属于哪张表")
    expect(owner.page.get_by_role("button", name="导入")).to_be_disabled()
    owner.page.get_by_text("放进 fees").click()
    sees(owner, "“shop”是 'a'，文件里没有")
    for column in ("day", "shop"):
        choose(owner, "靠哪些列来识别", column)
        owner.page.keyboard.press("Escape")
        owner.settle()
    sees(owner, "将新增 1 行")
    owner.click("导入")
    sees(owner, "已更新 fees")
    assert app.total("fees") == 3


def test_a_changed_source_is_shown_and_a_table_or_a_document_is_removed(app, visit):
    owner, before = visit(app.address), app.total("fees")
    upload(owner, "wrong.md", [], "Refunds take ten days.", "Documents")
    sees(owner, "wrong.md. Passages: 1.")
    owner.click("Import")
    sees(owner, "Documents imported: 1.")
    write(app.project.with_name("fees.csv"), ["2026-03-30,a,50"], "day,shop,amount")
    owner.go_to("Data")
    sees(owner, "These source files have changed: fees.csv")
    owner.click("Take in the changes")
    sees(owner, "Updated fees: 1 added", "Yesterday")
    assert app.total("fees") == before + 50

    choose(owner, "to remove", "Document: wrong.md")
    owner.click("Remove it")
    sees(owner, "Removed wrong.md")
    assert not list(app.project.glob("documents/*"))
    choose(owner, "to remove", "Table: orders")
    sees(owner, f"No longer applies: the approved query '{APPROVED}'")
    owner.click("Remove it")
    sees(owner, "The table orders comes back. Rows: 4.")
    assert list(catalog(app.project).tables) == ["fees"]
    owner.click("Take it back")
    sees(owner, "Took back the removal of orders (20")
    assert app.total() == 100


def test_import_is_above_the_rows_and_nothing_breaks_or_is_clipped(app, visit):
    owner, name = visit(app.address, locale="zh-CN"), "销售流水_20261001-20261031"
    header = "序号,销售时间,商品名称,分类,数量,单价（元）,实收金额（元）,支付方式,状态"
    rows = [f"{n},2026-01-{n + 12} 16:04,生日蛋糕,点心,3,6,18,支付宝,已完成" for n in range(1, 12)]
    upload(owner, f"{name}.csv", rows, f"麦香烘焙\n{header}", "表格")
    sees(owner, "在表头上方", "文件里没有的行可能被删除", "预览")
    table, button = owner.page.locator(".qa-table"), owner.page.get_by_role("button", name="导入")
    assert button.bounding_box()["y"] < min(table.bounding_box()["y"], owner.page.viewport_size["height"] - 40)
    assert table.locator("thead").bounding_box()["height"] < 1.5 * table.locator("td").first.bounding_box()["height"]
    owner.click("导入")
    expect(owner.page.locator(".qa-success")).to_contain_text(name)
    owner.go_to("数据")
    sees(owner, f"导入 {name}.csv")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    expect(table.locator("td").nth(2)).to_have_css("white-space", "nowrap")
