from pathlib import Path

import pytest
import streamlit
from streamlit.testing.v1 import AppTest

from tests.support.projects import TODAY


@pytest.fixture
def open_page(monkeypatch):
    def open_page(project):
        monkeypatch.setattr("sys.argv", ["app", f"--project={project}", "--model=none", f"--today={TODAY}"])
        return AppTest.from_file(Path(__file__).parent.parent / "streamlit_app.py", default_timeout=60).run()

    yield open_page
    streamlit.cache_resource.clear()


def ask(page, question):
    page.chat_input[0].set_value(question).run()
    assert not page.exception
    return [text.value for text in page.text]


def test_a_reply_comes_with_its_evidence_and_can_be_followed_up(open_page, shop_folder):
    page = open_page(shop_folder)
    assert "2026年2月1日至2月28日，收入为 120 元。" in ask(page, "上个月的收入是多少")
    assert page.dataframe[0].value.to_dict("list") == {"收入": ["120.0000"]}
    assert "SUM(amount)" in page.code[0].value
    assert "2026年1月1日至1月31日，收入为 100 元。" in ask(page, "那1月呢")[-1]
    assert ask(page, "Is parking free?")[-1].startswith("[1] parking.txt")
    assert len(open_page(shop_folder).chat_message) == 0
    assert len(page.button[0].click().run().chat_message) == 0


def test_users_text_is_never_markdown(open_page, shop_folder):
    page = open_page(shop_folder)
    question = "<b>x</b> ![](http://example.invalid/a.png)"
    assert question in ask(page, question)
    assert not page.markdown


def test_a_missing_project_is_a_message(open_page):
    page = open_page("nowhere")
    assert not page.exception
    assert "No project at" in page.text[0].value
