"""The app in real Chromium."""

import csv
import io
import json
import re
import sys
import threading
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from qwen_assistant.project.settings import load_settings
from qwen_assistant.sql.catalog.entries import read_catalog_file
from tests.support.browser import running_app
from tests.support.commands import run_command, wait_for
from tests.support.florist import write_florist
from tests.support.model_server import HANG, Reply
from tests.support.projects import SECRETS, TODAY, write_shop

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PLAIN = ("--model=none", f"--today={TODAY}")
HOSTILE = [
    '<img src="http://127.0.0.1:9/a.png" onerror="window.ran = 1"><b>bold</b>',
    "![picture](http://127.0.0.1:9/b.png) :red[x] $x$",
    '=HYPERLINK("http://127.0.0.1:9/c", "click")',
]


@pytest.fixture(scope="module")
def park_app(clean_environment, tmp_path_factory):
    with running_app(*PLAIN, "--project=park", QWEN_ASSISTANT_HOME=str(tmp_path_factory.mktemp("home"))) as address:
        yield address


@pytest.fixture(scope="module")
def own_shop(tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp("shop"))


@pytest.fixture(scope="module")
def shop_app(clean_environment, own_shop):
    def streamlit_run(port):
        return [sys.executable, "-m", "streamlit", "run", str(ROOT / "streamlit_app.py"), f"--server.port={port}", "--"]

    with running_app(*PLAIN, f"--project={own_shop}", command=streamlit_run) as address:
        yield address


def cells(turn):
    return [row.locator("td").all_inner_texts() for row in turn.locator(".qa-table tbody tr").all()]


def download(visitor, turn, name):
    with visitor.page.expect_download() as started:
        visitor.click(name, turn)
    return Path(started.value.path()).read_bytes()


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def upload(visitor, tab, name, content):
    visitor.go_to("Upload")
    visitor.page.get_by_role("tab", name=tab).click()
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    visitor.page.get_by_role("tabpanel", name=tab).locator("input[type=file]").set_input_files(file)


def import_and_chat(visitor):
    visitor.click("Import")
    visitor.page.get_by_role("link", name="Ask about it").click()
    visitor.page.get_by_test_id("stChatInput").wait_for()
    visitor.settle()


def test_a_manager_asks_follows_up_opens_a_citation_and_comes_back(visit, park_app, park):
    visitor = visit(park_app, locale="zh-CN")
    turn = visitor.reply_to(lambda: visitor.click("上个月每天的游客人数"))
    counted = (
        "SELECT visit_date, count(*) FROM visit_flow WHERE strftime(visit_date, '%Y-%m') = '{}' GROUP BY 1 ORDER BY 1"
    )
    february, january = (park.sql(counted.format(month)).rows for month in ("2026-02", "2026-01"))
    assert cells(turn) == [[str(day), f"{count:,}"] for day, count in february]
    expect(turn.locator(".mark-line path")).to_have_count(1)
    expect(turn.locator(".mark-symbol path")).to_have_count(28)
    expect(turn).to_contain_text("按入园日期分组")
    turn.get_by_text("SQL", exact=True).click()
    expect(turn.locator("pre")).to_be_visible()
    assert csv_rows(download(visitor, turn, "CSV"))[1:] == [[str(day), str(count)] for day, count in february]

    assert cells(visitor.ask("那1月呢")) == [[str(day), f"{count:,}"] for day, count in january]
    expect(visitor.ask("上个月各渠道的门票收入").locator(".mark-rect path")).to_have_count(3)
    expect(visitor.ask("预测未来7天的游客人数").locator(".mark-area path")).to_have_count(1)
    expect(visitor.ask("下周天气怎么样").locator(".qa-days > div")).to_have_count(7)

    turn = visitor.ask("能带宠物入园吗")
    passage = turn.locator(".qa-cited").first
    expect(passage).to_be_hidden()
    turn.get_by_role("button", name="[1]").click()
    expect(passage).to_be_visible()
    expect(passage).to_contain_text("pets.md")

    visitor.open()
    expect(visitor.turns).to_have_count(0)
    visitor.click("上个月每天的游客人数", visitor.page.get_by_test_id("stSidebar"))
    expect(visitor.turns).to_have_count(6)
    visitor.turns.first.get_by_text("依据").click()
    expect(visitor.turns.first.locator(".qa-table tbody tr")).to_have_count(28)
    visitor.page.reload()
    expect(visitor.turns).to_have_count(6)


def test_a_question_back_takes_one_click_and_a_mode_limits_the_tools(visit, park_app, park):
    visitor = visit(park_app)
    question = visitor.ask("Which channel is best?")
    turn = visitor.reply_to(lambda: visitor.click("tickets sold", question))
    ((_, most),) = park.sql("SELECT channel, sum(quantity) FROM ticket_sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1").rows
    expect(turn.locator(".qa-figures strong")).to_have_text(f"{most:,}")
    visitor.page.get_by_text("Free chat").click()
    visitor.settle()
    expect(visitor.ask("Ticket revenue by channel last month").locator(".qa-table")).to_have_count(0)
    visitor.page.get_by_text("中文", exact=True).click()
    expect(visitor.page.get_by_role("radio", name="自由对话模式")).to_be_checked()


def test_an_uploaded_file_is_previewed_and_answers_and_its_cells_stay_text(visit, park_app):
    visitor, content = visit(park_app), io.StringIO()
    rows = [[f"2026-02-0{n}", name, 100 * n] for n, name in enumerate(HOSTILE, 1)]
    csv.writer(content).writerows([["day", "customer", "fee"], *rows])
    upload(visitor, "Tables", "repairs.csv", content.getvalue())
    expect(visitor.page.get_by_text("repairs: a new table. Rows: 3.")).to_be_visible()
    assert [row[1] for row in cells(visitor.page)] == HOSTILE
    import_and_chat(visitor)

    expect(visitor.ask("What is the total fee?").locator(".qa-figures strong")).to_have_text("600")
    visitor.click("New conversation")
    expect(visitor.turns).to_have_count(0)
    turn = visitor.ask("Total fee by customer")
    assert sorted(row[0] for row in cells(turn)) == sorted(HOSTILE)
    turn.locator(".mark-rect path").last.hover()
    expect(visitor.page.locator("#vg-tooltip-element")).to_contain_text(HOSTILE[0])
    assert f"'{HOSTILE[2]}" in [row[0] for row in csv_rows(download(visitor, turn, "CSV"))]
    sheet = openpyxl.load_workbook(io.BytesIO(download(visitor, turn, "Excel"))).active
    assert {(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"][1:]} == {
        (h, "s", None) for h in HOSTILE
    }

    visitor.click("New conversation")
    expect(visitor.turns).to_have_count(0)
    visitor.ask(f"{HOSTILE[1]} www.example.invalid :smile:")
    expect(visitor.page.get_by_test_id("stSidebar")).to_contain_text("![picture](http")
    assert visitor.page.locator('img[src*=":9/"], a[href*=":9/"], a[href*="example"], .katex').count() == 0
    assert visitor.page.evaluate("window.ran") is None

    upload(visitor, "Documents", "warranty.md", "# Warranty\n\nEvery repair has a warranty of 90 days.\n")
    expect(visitor.page.get_by_text("warranty.md. Passages: 1.")).to_be_visible()
    import_and_chat(visitor)
    expect(visitor.ask("How long is the warranty?")).to_contain_text("90 days")


def test_two_visitors_never_see_each_others_chat(visit, shop_app):
    ann, bob = visit(shop_app), visit(shop_app)
    ann.send("Revenue of 青岛店")
    bob.send("Is parking free?")
    expect(ann.turns).to_contain_text("170")
    expect(bob.turns).to_contain_text("2 hours")
    ann.page.wait_for_url("**conversation=conv_*")
    bob.open(f"?{ann.page.url.partition('?')[2]}")
    expect(bob.page.get_by_test_id("stSidebar")).to_contain_text("Is parking free?")
    assert "青岛店" not in bob.page.content()
    assert "parking" not in ann.page.content()
    ann.page.locator('[class*="st-key-delete_"] button:visible').click()
    ann.click("Delete it for good")
    expect(ann.turns).to_have_count(0)
    expect(ann.page.get_by_test_id("stSidebar")).not_to_contain_text("青岛店")


def test_a_download_holds_every_row(visit, shop_app):
    visitor = visit(shop_app)
    upload(visitor, "Tables", "visits.csv", "reader,minutes\n" + "".join(f"R{n},{n}\n" for n in range(1, 1501)))
    import_and_chat(visitor)
    turn = visitor.ask("Total minutes by reader")
    expect(turn).to_contain_text("The first 1,000 of 1,500 rows.")
    assert sum(int(row[1]) for row in csv_rows(download(visitor, turn, "CSV"))[1:]) == 1500 * 1501 // 2
    assert openpyxl.load_workbook(io.BytesIO(download(visitor, turn, "Excel"))).active.max_row == 1501


def test_an_approved_query_is_used_until_it_is_withdrawn(visit, shop_app):
    visitor = visit(shop_app)
    page = visitor.page
    turn = visitor.ask("Revenue by store name")
    expect(turn).to_contain_text("Code planned the query")
    turn.get_by_test_id("stFeedback").get_by_role("radio").first.click()
    expect(visitor.ask("How fat is the piggy bank?").locator(".qa-table")).to_have_count(0)

    visitor.go_to("Review")
    page.get_by_text("Revenue by store name").click()
    visitor.click("Approve")
    expect(page.get_by_text("No feedback is waiting.")).to_be_visible()
    page.get_by_role("tab", name="Unanswered").click()
    page.get_by_text("How fat is the piggy bank?").click()
    page.get_by_role("textbox", name="SQL").fill("DELETE FROM sales")
    visitor.click("Approve")
    expect(page.get_by_role("alert").filter(has_text="Not approved")).to_be_visible()
    page.get_by_role("textbox", name="SQL").fill("SELECT sum(amount) AS takings FROM sales")
    visitor.click("Approve")
    expect(page.get_by_text("How fat is the piggy bank?").first).to_be_hidden()

    other = visit(shop_app)
    expect(other.ask("Revenue by store name")).to_contain_text("A verified query.")
    expect(other.ask("How fat is the piggy bank?").locator(".qa-figures strong")).to_have_text("370")
    page.get_by_role("tab", name="Approved").click()
    visitor.click("Withdraw")
    expect(page.get_by_text("Withdrawn.")).to_be_visible()
    expect(other.ask("How fat is the piggy bank?").locator(".qa-table")).to_have_count(0)


def test_a_metric_is_checked_before_it_is_saved(visit, shop_app, own_shop):
    visitor = visit(shop_app)
    page = visitor.page
    visitor.go_to("Catalog")
    page.get_by_role("tab", name="Metrics").click()
    form = page.get_by_role("tabpanel", name="Metrics")
    form.get_by_role("textbox", name="Name in English").fill("headcount")
    form.get_by_role("textbox", name="Formula").fill("count(nothing)")
    visitor.click("Check and save", form)
    expect(form.get_by_role("alert")).to_contain_text("nothing")
    assert "headcount" not in (own_shop / "catalog.yaml").read_text(encoding="utf-8")
    form.get_by_role("textbox", name="Formula").fill("count(DISTINCT region)")
    visitor.click("Check and save", form)
    expect(page.get_by_text("Checked and saved.")).to_be_visible()
    visitor.go_to("Chat")
    expect(visitor.ask("What is the headcount?").locator(".qa-figures strong")).to_have_text("2")
    visitor.go_to("Status")
    visitor.click("Try each one")
    expect(page.get_by_text("verified queries run")).to_be_visible()


def test_a_draft_of_the_catalog_is_kept_and_overwrites_no_other_edit(visit, shop_app, own_shop):
    visitor, file = visit(shop_app), own_shop / "catalog.yaml"
    page = visitor.page
    visitor.go_to("Catalog")
    page.get_by_role("tab", name="Whole file").click()
    whole = page.get_by_role("tabpanel", name="Whole file")
    expect(whole.get_by_role("textbox")).to_have_value(before := file.read_text(encoding="utf-8"))
    draft = before + "# A draft.\n"
    whole.get_by_role("textbox").fill(draft)
    page.get_by_role("tab", name="Knowledge").click()
    page.get_by_role("textbox", name="one fact a line").fill("Prices are in yuan.")
    visitor.click("Check and save")
    expect(page.get_by_text("Checked and saved.")).to_be_visible()
    page.get_by_role("tab", name="Whole file").click()
    expect(whole.get_by_role("textbox")).to_have_value(draft)
    visitor.click("Check and save", whole)
    expect(whole.get_by_role("alert")).to_contain_text("changed since you opened it")
    visitor.click("Discard my edits")
    expect(whole.get_by_role("textbox")).to_have_value(saved := file.read_text(encoding="utf-8"))
    whole.get_by_role("textbox").fill(saved + "# Mine.\n")
    visitor.click("Check and save", whole)
    expect(page.get_by_text("Checked and saved.")).to_be_visible()
    assert "Prices are in yuan." in saved and file.read_text(encoding="utf-8") == saved + "# Mine.\n"


def test_no_page_is_wider_than_a_phone(visit, shop_app):
    visitor = visit(shop_app, locale="zh-CN", width=360, height=740)
    visitor.ask("收入最高的3家书店")
    for title in ("上传", "数据目录", "审核", "设置", "状态", "对话"):
        visitor.page.get_by_test_id("stExpandSidebarButton").click()
        visitor.go_to(title)
        expect(visitor.page.get_by_test_id("stExpandSidebarButton")).to_be_visible()
        assert visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 360


def test_a_shared_app_signs_people_in_with_their_roles(visit, new_shop):
    def key(*arguments):
        return json.loads(run_command("keys", "add", *arguments, "--project", new_shop, "--json").stdout)

    def sign_in(visitor, token):
        visitor.page.get_by_role("textbox", name="API key or JWT").fill(token)
        visitor.click("Sign in")

    clerks, owners = key("cat", "--role=clerk"), key("olga", "--role=owner", "--admin")
    with running_app(*PLAIN, f"--project={new_shop}", "--auth") as address:
        clerk, owner = visit(address), visit(address)
        assert "Maple" not in clerk.page.content()
        sign_in(clerk, "qa_wrong")
        expect(clerk.page.get_by_text("unknown or revoked")).to_be_visible()
        sign_in(clerk, clerks["key"])
        sign_in(owner, owners["key"])
        expect(owner.ask("What is the total pay?")).to_contain_text("987,654")
        expect(owner.page.get_by_role("link", name="Review")).to_be_visible()
        assert "987,654" not in clerk.ask("What is the total pay?").inner_text()

        clerk.open("catalog")
        expect(clerk.page.get_by_text("cat, in the role clerk")).to_be_visible()
        assert [secret for secret in (*SECRETS, "Check and save") if secret in clerk.page.content()] == []
        assert clerks["key"] not in json.dumps(clerk.context.cookies())
        clerk.open()
        turn, downloads = clerk.ask("Revenue of 青岛店"), []
        clerk.page.on("download", downloads.append)
        run_command("keys", "revoke", clerks["id"], "--project", new_shop)
        clerk.click("CSV", turn)
        expect(turn).to_contain_text("Failed")
        assert downloads == []
        clerk.open()
        expect(clerk.page.get_by_text("unknown or revoked")).to_be_visible()

        owner.click("Sign out")
        expect(owner.page.get_by_role("textbox", name="API key or JWT")).to_be_visible()
        assert "987" not in owner.page.inner_text("body")
        owner.open()
        expect(owner.page.get_by_role("textbox", name="API key or JWT")).to_be_visible()


def test_a_reply_streams_outlives_a_click_and_can_be_stopped(visit, shop_folder, server):
    go_on = threading.Event()
    server.script(Reply(["Last month the revenue was 120 yuan. ", "That ", go_on, "is all of it."]))
    flags = (f"--project={shop_folder}", f"--today={TODAY}", "--model=openai:scripted")
    with running_app(*flags) as address:
        visitor = visit(address)
        visitor.send("What was the revenue last month?")
        expect(visitor.turns).to_contain_text("the revenue was 120 yuan.")
        expect(visitor.turns).to_contain_text("Writing the reply")
        visitor.page.get_by_text("中文", exact=True).click()
        expect(visitor.turns).to_contain_text("正在组织回答")
        go_on.set()
        expect(visitor.turns).to_contain_text("That is all of it.")
        expect(visitor.turns).to_contain_text("回答由模型撰写")

        server.on(None, HANG)
        asked = len(server.requests)
        visitor.send("Revenue, in a nutshell?")
        wait_for(lambda: len(server.requests) > asked)
        visitor.page.reload()
        expect(visitor.turns.last).to_contain_text("正在")
        visitor.send("And <b>then</b>?")
        waiting = visitor.page.locator(".qa-waiting")
        expect(waiting).to_have_text("等待中：And <b>then</b>?")
        expect(waiting).to_be_in_viewport()
        visitor.click("停止")
        expect(visitor.turns.last).to_contain_text("And <b>then</b>?")
        expect(waiting).to_have_count(0)
        expect(visitor.turns.nth(1)).to_contain_text("已停止")
        wait_for(lambda: server.hang_ups)


def choose(visitor, title, option):
    """From a list, of one choice or of several."""
    box = visitor.page.get_by_role("combobox", name=title).locator("visible=true")
    box.click()
    box.fill(option)
    visitor.page.get_by_role("option", name=option).first.click()
    visitor.page.keyboard.press("Escape")
    visitor.settle()


def test_a_new_project_takes_a_country_and_its_totals_are_shown_and_changed(visit, tmp_path):
    def column(table, name):
        return read_catalog_file(tmp_path / "my-data" / "catalog.yaml").tables[table].columns[name]

    def region():
        settings = load_settings(tmp_path / "my-data", {})
        return settings.country, settings.time_zone

    with running_app(*PLAIN, "--project=highway", QWEN_ASSISTANT_HOME=str(tmp_path)) as address:
        visitor = visit(address)
        page = visitor.page
        visitor.go_to("Upload")
        choose(visitor, "Country", "Japan")
        expect(page.get_by_role("combobox", name="Time zone")).to_have_value("Asia/Tokyo")
        page.locator("input[type=file]").first.set_input_files(write_florist(tmp_path))
        expect(page.get_by_text("order_total: counted once for each order_id")).to_be_visible()
        import_and_chat(visitor)
        assert region() == ("JP", "Asia/Tokyo")

        visitor.go_to("Catalog")
        page.get_by_role("tab", name="Totals").click()
        visitor.click("Switch off")
        wait_for(lambda: column("ads", "conversion_rate").ratio == "")
        expect(page.get_by_text("This table has no special rule")).to_be_visible()
        choose(visitor, "Set or change", "conversion_rate")
        choose(visitor, "How several rows", "Work it out")
        choose(visitor, "Divide", "signups")
        visitor.click("Check and save")
        expect(page.get_by_role("alert")).to_contain_text("Choose what to divide")
        choose(visitor, re.compile("By$"), "clicks")
        visitor.click("Check and save")
        expect(page.get_by_text("conversion_rate of several rows is 100.0 *")).to_be_visible()

        choose(visitor, "Table", "orders")
        expect(page.locator(".st-key-rule_of_orders")).to_be_visible()
        choose(visitor, "Set or change", "status")
        page.get_by_role("button", name="Remove Void").click()
        visitor.click("Check and save")
        wait_for(lambda: column("orders", "status").kept == ["Void"])
        expect(page.get_by_text("rows whose status is Cancelled are left out")).to_be_visible()

        visitor.go_to("Settings")
        page.get_by_role("tab", name="Country and time").click()
        choose(visitor, "Time zone", "Europe/London")
        page.get_by_role("button", name="Save", exact=True).click()
        wait_for(lambda: region() == ("JP", "Europe/London"))


def test_a_models_draft_is_marked_until_the_owner_saves_it(visit, server, new_shop):
    def region():
        return read_catalog_file(new_shop / "catalog.yaml").tables["stores"].columns["region"]

    draft = {"description": "Where it is.", "names": ["片区", "revenue"]}
    server.on(None, json.dumps({"tables": {"stores": {"columns": {"region": draft}}}}))
    with running_app("--model=openai:scripted", f"--project={new_shop}") as address:
        visitor = visit(address)
        page = visitor.page
        visitor.go_to("Catalog")
        visitor.click("Have a model draft")
        expect(page.get_by_text("Descriptions: 1; synonyms: 1; metrics: 0.")).to_be_visible()
        expect(page.get_by_text("it names sales.amount too")).to_be_visible()
        expect(page.get_by_text("region (drafted)")).to_be_visible()
        choose(visitor, "Edit", "region")
        page.get_by_text("Personal: its values").click()
        visitor.click("Check and save")
        expect(page.get_by_text("region (drafted)")).to_be_hidden()
        assert (region().drafted, region().personal, region().synonyms) == (False, True, ["片区"])
