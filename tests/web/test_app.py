"""What needs no browser to see."""

import re
import string
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
import streamlit
import yaml
from markdown_it import MarkdownIt
from streamlit.testing.v1 import AppTest

from qwen_assistant.errors import UsageError
from qwen_assistant.web import browser, widgets
from qwen_assistant.web.owner.uploaded_files import on_disk
from tests.support.projects import TODAY

ROOT = Path(__file__).parents[2]


@pytest.fixture
def open_page(monkeypatch):
    def open_page(project, *flags):
        monkeypatch.setattr("sys.argv", ["app", f"--project={project}", "--model=none", f"--today={TODAY}", *flags])
        return AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=60).run()

    yield open_page
    streamlit.cache_resource.clear()


def shown(page):
    assert not page.exception
    html = "\n".join(element.proto.body for element in page.get("html"))
    return re.sub(r'<span class="qa-figure"[^>]*>(.*?)</span>', r"\1", html)


def test_a_reply_comes_with_its_evidence_and_the_project_opens_once(open_page, new_shop, monkeypatch):
    page = open_page(new_shop)
    monkeypatch.setattr("qwen_assistant.web.site.Project", None)
    page.chat_input[0].set_value("上个月的收入是多少").run()
    assert all(text in shown(page) for text in ("2026年2月1日至2月28日，收入为 120 元。", "SUM(amount)"))
    assert "2026年1月1日至1月31日，收入为 100 元。" in shown(page.chat_input[0].set_value("那1月呢").run())
    assert "120" not in re.sub(r"<script>.*?</script>", "", shown(open_page(new_shop)), flags=re.DOTALL)


@pytest.mark.parametrize(
    ("flags", "pages"), [((), 8), (("--role=owner",), 8), (("--role=clerk",), 2), (("--auth",), 1)]
)
def test_only_the_owner_has_the_owners_pages(open_page, shop_folder, monkeypatch, flags, pages):
    given, navigation = [], streamlit.navigation
    monkeypatch.setattr(streamlit, "navigation", lambda pages: given.extend(pages) or navigation(pages))
    page = open_page(shop_folder, *flags)
    assert len(given) == pages
    assert bool(page.chat_input) == ("--auth" not in flags)


def test_a_missing_project_is_a_message(open_page):
    assert "No project at" in shown(open_page("nowhere"))


@pytest.mark.parametrize(
    ("address", "client", "headers", "is_local"),
    [
        ("127.0.0.1", None, {"host": "localhost:8501", "origin": "http://localhost:8501"}, True),
        (None, None, {"host": "[::1]:8501"}, True),
        ("0.0.0.0", None, {"host": "localhost:8501"}, False),
        (None, "192.0.2.7", {"host": "localhost:8501"}, False),
        ("127.0.0.1", None, {"host": "localhost.example.invalid"}, False),
        ("127.0.0.1", None, {"host": "127.0.0.1:8501", "origin": "https://data.example.invalid"}, False),
        ("127.0.0.1", None, {"host": "127.0.0.1:8501", "origin": "null"}, False),
        ("127.0.0.1", None, {"host": "127.0.0.1:8501", "x-forwarded-for": "127.0.0.1"}, False),
        ("127.0.0.1", None, {"host": "[oops"}, False),
    ],
)
def test_whoever_may_be_elsewhere_must_sign_in(monkeypatch, address, client, headers, is_local):
    context = SimpleNamespace(headers=headers, ip_address=client)
    monkeypatch.setattr(browser, "st", SimpleNamespace(context=context, get_option=lambda _: address))
    assert browser.is_on_this_machine() == is_local


def test_a_label_is_only_text():
    text = f"**a** [b](c) ![d](e) `f` <g> {string.punctuation} 1. h"
    (inline,) = MarkdownIt().parseInline(widgets.label(text))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children).replace("\u2060", "") == text


def test_an_uploaded_file_stays_in_its_folder_and_the_folder_out_of_messages():
    def files(*names):
        return [SimpleNamespace(name=name, getbuffer=lambda: b"x") for name in names]

    visit = SimpleNamespace(say=lambda key, **_: key)
    with (
        pytest.raises(UsageError, match=r"^a\.csv is bad$"),
        on_disk(files("../../a.csv", "C:\\x\\b.csv"), visit) as folder,
    ):
        assert sorted(file.name for file in folder.iterdir()) == ["a.csv", "b.csv"]
        raise UsageError(f"{folder / 'a.csv'} is bad")
    for names in (["a/.."], [".env"], ["a\0.csv"], ["长" * 70], ["a.csv", "x/a.csv"]):
        with pytest.raises(UsageError, match=r"_name"), on_disk(files(*names), visit):
            pass


def test_both_ways_to_start_it_have_the_same_settings():
    assert (ROOT / ".streamlit/config.toml").read_bytes() == (ROOT / "qwen_assistant/web/streamlit.toml").read_bytes()


def test_every_message_stands_once_and_in_both_languages():
    files = (ROOT / "qwen_assistant/language/messages").glob("*.yaml")
    messages = [item for file in files for item in yaml.load(file.read_text("utf-8"), yaml.CSafeLoader).items()]
    assert [key for key, count in Counter(key for key, _ in messages).items() if count > 1] == []
    assert [key for key, message in messages if message.keys() != {"zh", "en"}] == []
    source = "".join(file.read_text("utf-8") for file in (ROOT / "qwen_assistant/web").rglob("*.py"))
    assert {f"web_{key}" for key in re.findall(r'\.say\("(\w+)"', source)} - dict(messages).keys() == set()
