import io

import pytest

from qwen_assistant.cli import first_run, main
from qwen_assistant.errors import UsageError
from qwen_assistant.models import downloads
from qwen_assistant.project.env_file import read_env_file
from qwen_assistant.project.project import Project
from qwen_assistant.project.service_choices import ModelChoice
from qwen_assistant.project.service_saving import save_choice
from qwen_assistant.service.trials import list_models
from tests.support.first_run import ListingServer
from tests.support.hubs import closed_address
from tests.support.model_server import KEY, call
from tests.support.projects import TODAY

QUESTION = "What was the revenue last month?"
OFFER = "No model is chosen yet"


@pytest.fixture
def ask(new_shop, monkeypatch, capsys):
    """Asks in a terminal where these lines are typed, and gives what was shown."""

    def ask(*lines, question=QUESTION, flags=(), key=KEY):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        monkeypatch.setattr(first_run.getpass, "getpass", lambda *_: key)
        main.run(["ask", question, f"--project={new_shop}", f"--today={TODAY}", *flags])
        shown = capsys.readouterr()
        assert KEY not in shown.out + shown.err
        return shown.err + shown.out

    monkeypatch.setattr(main, "_is_interactive", lambda: True)
    monkeypatch.setattr(downloads, "has_default_model", lambda: False)
    monkeypatch.setattr("qwen_assistant.models.embedded_backend.locate", lambda *_: pytest.fail("a download began"))
    return ask


@pytest.mark.parametrize("lines", [[""], [], ["9", "²", "2", "", ""]])
def test_with_no_choice_the_question_is_answered_with_no_model_and_nothing_is_saved(ask, new_shop, lines):
    shown = ask(*lines)
    assert OFFER in shown
    assert "120 yuan" in shown
    assert not (new_shop / ".env").exists()


def test_the_choice_is_offered_once_in_the_questions_language(ask, new_shop):
    assert "还没有选择模型" in ask("4", question="上个月的收入是多少")
    assert read_env_file(new_shop / ".env") == {"QWEN_ASSISTANT_MODEL": "none"}
    assert OFFER not in ask()


def test_nothing_is_asked_where_a_model_is_named_or_downloaded(ask, monkeypatch):
    assert OFFER not in ask(flags=["--model=none"])
    monkeypatch.setattr(downloads, "has_default_model", lambda: True)
    monkeypatch.setattr("qwen_assistant.cli.queries.ask", lambda options: print(f"model: {options.model}") or 0)
    assert ask() == "model: None\n"


def test_the_download_is_saved_for_both_a_sample_and_the_owners_project(ask, tmp_path, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("qwen_assistant.cli.queries.ask", lambda _: 0)
    ask("3", flags=["--project=highway"])
    for name in ("park", tmp_path / "home" / "my-data"):
        assert Project(name, waits_for_model_choice=True).settings.models.default == "local"


def test_a_server_named_by_its_port_is_listed_tested_and_saved(ask, new_shop):
    with ListingServer("qwen3:8b", "llama3:8b", "bad\x1b[2J") as server:
        server.script(call("weather_tool"), "Sunny.", call("sql_tool"), "It was 120 yuan.")
        shown = ask("2", server.url.removeprefix("http://"), "2")
    assert "  1. llama3:8b\n  2. qwen3:8b\nModel name" in shown
    assert "qwen3:8b called a tool" in shown
    saved = read_env_file(new_shop / ".env")
    assert (saved["QWEN_ASSISTANT_MODEL"], saved["QWEN_ASSISTANT_BASE_URL"]) == ("openai:qwen3:8b", f"{server.url}/v1")
    assert len(server.requests) > 2


def test_a_wrong_key_or_address_is_explained_and_the_choice_offered_again(ask, new_shop):
    with ListingServer() as server:
        shown = ask("1", "4", server.url, "", "2", server.url, "", "2", closed_address(), "", key="sk-wrong")
    assert all(words in shown for words in ("does not accept the key", "ollama pull", "cannot be reached"))
    assert not (new_shop / ".env").exists()


def test_a_saved_key_is_not_sent_to_list_another_server(new_shop):
    project = Project(new_shop)
    with ListingServer("a") as own, ListingServer("b") as other:
        save_choice(project.service_variables, ModelChoice("openai", "a", f"{own.url}/v1", KEY))
        assert list_models(project, ModelChoice("openai", "", own.url)) == (f"{own.url}/v1", ["a"])
        with pytest.raises(UsageError, match="saved key is for another address"):
            list_models(project, ModelChoice("openai", "", other.url))
    assert (own.keys_sent, other.keys_sent) == ([f"Bearer {KEY}"], [])
