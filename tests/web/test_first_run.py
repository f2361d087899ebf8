from pathlib import Path

import pytest
import streamlit
from streamlit.testing.v1 import AppTest

from qwen_assistant.models import downloads
from qwen_assistant.models.embedded_backend import EmbeddedBackend
from qwen_assistant.project.env_file import read_env_file
from tests.support.commands import wait_for
from tests.support.first_run import ListingServer
from tests.support.projects import TODAY
from tests.web.test_app import shown


@pytest.fixture
def started(monkeypatch):
    """The embedded models that were started."""
    backends = []
    monkeypatch.setattr(downloads, "has_default_model", lambda: False)
    monkeypatch.setattr(EmbeddedBackend, "start", lambda backend: backends.append(backend))
    return backends


@pytest.fixture
def open_page(new_shop, started, monkeypatch):
    def open_page(*flags):
        monkeypatch.setattr("sys.argv", ["app", f"--project={new_shop}", f"--today={TODAY}", *flags])
        return AppTest.from_file(Path(__file__).parents[2] / "streamlit_app.py", default_timeout=60).run()

    yield open_page
    streamlit.cache_resource.clear()


def test_nothing_is_downloaded_until_the_owner_chooses_that(open_page, started):
    page = open_page()
    assert "120 yuan" in shown(page.chat_input[0].set_value("What was the revenue last month?").run())
    page.radio[0].set_value("local").run()
    assert started == []
    assert "Saved." in shown(page.button("save_model").click().run())
    assert not page.radio
    wait_for(lambda: started)


def test_a_visitor_is_not_asked_and_starts_no_download(open_page, started):
    page = open_page("--role=clerk")
    shown(page.chat_input[0].set_value("Tell me something surprising").run())
    assert (list(page.radio), started) == ([], [])


def test_a_named_server_is_listed_with_its_models(open_page, new_shop):
    page = open_page().radio[0].set_value("openai").run()
    with ListingServer("qwen3:8b", "llama3:8b") as server:
        page.text_input("server_0").set_value(server.url).run()
        assert server.keys_sent == []
        assert "Models on this server: 2." in shown(page.button("list_models").click().run())
    page.main.selectbox[0].select("qwen3:8b").run()
    page.button("save_model").click().run()
    expected = {"QWEN_ASSISTANT_MODEL": "openai:qwen3:8b", "QWEN_ASSISTANT_BASE_URL": f"{server.url}/v1"}
    assert read_env_file(new_shop / ".env") == expected
