"""An owner sets the app up in Chromium, on a sample and the project beside it. The tests share one app."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from qwen_assistant import QwenAssistant
from qwen_assistant.project.creation import create_empty_project
from qwen_assistant.project.region import ProjectRegion
from qwen_assistant.project.settings import load_settings
from qwen_assistant.sql.catalog.entries import read_catalog_file
from tests.support.browser import running_app
from tests.support.commands import wait_for
from tests.support.importing import import_files
from tests.support.model_server import KEY, ModelServer, call
from tests.support.projects import TODAY
from tests.support.weather_server import WeatherServer

pytestmark = pytest.mark.slow

FLAG_OR_VARIABLE = re.compile(r"(?<![\w-])--[a-z]+|\b[A-Z]{2,}(?:_[A-Z]+)+\b|\x1b")


@pytest.fixture(scope="module")
def app(clean_environment, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    own, fees = home / "my-data", home / "fees.csv"
    create_empty_project(own, "my-data", ProjectRegion("CN", "Asia/Shanghai"))
    (own / ".env").write_text("QWEN_ASSISTANT_MODEL=none\n")
    fees.write_text("day,customer,fee\n2026-02-01,Ann,100\n2026-02-02,Bob,250\n")
    import_files(own, fees)
    with ModelServer() as model, WeatherServer() as weather:
        variables = {"QWEN_ASSISTANT_HOME": str(home), "OPENWEATHER_BASE_URL": weather.url}
        with running_app(f"--today={TODAY}", **variables) as address:
            yield SimpleNamespace(address=address, own=own, model=model, weather=weather)


def shown(visitor, role, name):
    return visitor.page.get_by_role(role, name=name, exact=True).locator("visible=true")


def fill(visitor, name, text):
    shown(visitor, "textbox", name).fill(text)


def choose(visitor, name, option):
    shown(visitor, "combobox", name).click()
    visitor.page.get_by_role("option", name=option).first.click()


def sees(visitor, text):
    expect(visitor.page.get_by_text(text).locator("visible=true").first).to_be_visible()
    visitor.settle()


def test_a_second_browser_opens_the_owners_project_until_it_chooses_the_sample(app, visit):
    visitor = visit(app.address)
    expect(visitor.page.get_by_role("heading", name="My data")).to_be_visible()
    choose(visitor, "Project", "XX乐园")
    sees(visitor, "This is a sample")
    visitor.open()
    sees(visitor, "This is a sample")


def test_a_model_and_the_weather_are_tested_saved_used_and_removed(app, visit):
    owner, received = visit(app.address), []
    owner.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    owner.open("settings")
    choose(owner, "Provider", "OpenAI-compatible")
    fill(owner, "Address", f"{app.model.url}/v1")
    fill(owner, "Model name", "scripted")
    fill(owner, "Key, if it needs one", "sk-wrong")
    owner.click("Test")
    sees(owner, "does not accept the key")
    app.model.script(call("weather_tool"), "Sunny.")
    fill(owner, "Key, if it needs one", KEY)
    owner.click("Test")
    sees(owner, "The test passed.")
    assert KEY not in (app.own / ".env").read_text()
    owner.click("Save")
    sees(owner, "In use: An OpenAI-compatible server · scripted")
    expect(shown(owner, "textbox", "Key, if it needs one")).to_have_value("")
    assert (app.own / ".env").stat().st_mode & 0o777 == 0o600

    app.model.on(None, lambda request: call("chat_tool") if "tools" in request else "A haiku.")
    expect(visit(app.address).ask("Write me a haiku")).to_contain_text("A haiku.")
    with QwenAssistant.open(app.own) as assistant:
        assert "A haiku." in assistant.ask("Write me a haiku").text

    fill(owner, "Address", f"{app.model.url}/other")
    owner.click("Test")
    sees(owner, "The saved key is for another address")
    owner.click("Remove the key")
    sees(owner, "The key is removed.")
    choose(owner, "Provider", "No model")
    sees(owner, "Only approved queries")
    owner.click("Save")
    sees(owner, "In use: No model")

    shown(owner, "tab", "Weather").click()
    choose(owner, "Weather service", "OpenWeather")
    fill(owner, "OpenWeather key", app.weather.key)
    fill(owner, "Place", "Hangzhou")
    owner.click("Test")
    sees(owner, "OpenWeather answers")
    owner.click("Save")
    sees(owner, "The place found: Hangzhou, Zhejiang, China.")
    shown(owner, "tab", "Country and time").click()
    shown(owner, "combobox", "Time zone (for when days begin and end)").click()
    owner.page.keyboard.type("Asia/Macau")
    owner.page.get_by_role("option", name="Asia/Macau").click()
    owner.click("Save")
    wait_for(lambda: load_settings(app.own, {}).time_zone == "Asia/Macau")
    owner.go_to("Chat")
    expect(owner.ask("What is the weather tomorrow?").locator(".qa-days")).to_contain_text("Hangzhou")

    sent = b"".join(received) + json.dumps(owner.context.cookies()).encode()
    assert b"scripted" in sent and KEY.encode() not in sent and app.weather.key.encode() not in sent
    assert KEY not in (app.own / ".env").read_text()


def test_a_synonym_keeps_the_name_in_replies_and_a_bad_metric_has_a_plain_cause(app, visit):
    owner = visit(app.address, locale="zh-CN")
    owner.go_to("数据目录")
    choose(owner, "要修改的项", "fee")
    sees(owner, "这一列的数字")
    fill(owner, "同义词", "工钱, moolah")
    owner.click("检查并保存")
    sees(owner, "已检查并保存")
    shown(owner, "tab", "指标").click()
    fill(owner, "公式（SQL）", "sum(fee")
    owner.click("检查并保存")
    sees(owner, "请给指标起个名称")
    fill(owner, "中文回答里的名称", "工钱")
    owner.click("检查并保存")
    sees(owner, "“工钱”已经是 fee 的叫法")
    fill(owner, "中文回答里的名称", "客单价")
    owner.click("检查并保存")
    expect(owner.page.get_by_role("alert")).to_have_text(
        "没有保存指标“客单价”无法计算：公式“sum(fee”写得不完整或有误。请检查括号、引号和运算符。"
    )
    assert read_catalog_file(app.own / "catalog.yaml").metrics == {}
    owner.go_to("对话")
    for question in ("工钱一共多少", "What is the total moolah?"):
        reply = owner.ask(question).locator(".qa-reply")
        expect(reply).to_contain_text(re.compile("fee.*350", re.IGNORECASE))
        expect(reply).not_to_contain_text(re.compile("工钱|moolah", re.IGNORECASE))


@pytest.mark.parametrize(
    ("locale", "pages", "check"),
    [
        ("en-GB", ("Catalog", "Review", "Settings", "Data", "Status"), "Try each one"),
        ("zh-CN", ("数据目录", "审核", "设置", "数据", "状态"), "逐项检查"),
    ],
)
def test_no_label_names_a_flag_or_a_variable(app, visit, locale, pages, check):
    owner = visit(app.address, locale=locale)
    page, texts = owner.page, []

    def read():
        """Every tab is in the page, whether or not it is open."""
        owner.settle()
        main = page.get_by_test_id("stMain")
        texts.append(main.evaluate("main => main.innerText + main.querySelector('.qa-heading').textContent"))
        texts.extend(main.locator("label, button, .qa").all_text_contents())
        texts.extend(main.locator("[placeholder]").evaluate_all("fields => fields.map(field => field.placeholder)"))

    for title in pages:
        owner.go_to(title)
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        read()
        if title == pages[2]:
            for position in range(3):
                page.get_by_test_id("stMain").get_by_role("combobox").first.click()
                page.get_by_role("option").nth(position).click()
                sees(owner, re.compile(["Alibaba Cloud[.]|发给阿里云", "Ollama", "3 GB"][position]))
                read()
    owner.click(check)
    expect(page.locator(".qa-table")).to_have_count(2)
    read()
    assert len(texts) > 100 and FLAG_OR_VARIABLE.findall("\n".join(texts)) == []
