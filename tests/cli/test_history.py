"""Past conversations in Python and in `chat`."""

import io
import json

import pytest

from qwen_assistant import AssistantError, QwenAssistant
from qwen_assistant.cli.main import run
from qwen_assistant.project.project import Project
from qwen_assistant.store.owner import GUEST, UserInRole
from tests.support.projects import TODAY
from tests.support.stores import add_turn


@pytest.fixture
def project(new_shop):
    opened = Project(new_shop, "none", TODAY)
    yield opened
    opened.close()


@pytest.fixture
def chat(new_shop, monkeypatch, capsys):
    def chat(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        assert run(["chat", "--project", str(new_shop), "--today", str(TODAY), "--model", "none"]) == 0
        return capsys.readouterr()

    return chat


def test_an_11th_question_and_a_6th_conversation_delete_nothing(project):
    assistant = QwenAssistant(project)
    first = assistant.ask("What was the revenue last month?").conversation_id
    for _ in range(11):
        assistant.ask("Thanks", first), assistant.ask("Hello")
    assert assistant.ask("And in January?", first).evidence[0].rows == [(100,)]
    assert [each.turn_count for each in assistant.conversations()] == [13] + [1] * 11
    assert "120" in assistant.turns(first)[0]["answer"]["text"]
    assistant.rename_conversation(first, "Takings")
    assert [each.title for each in assistant.conversations("january")] == ["Takings"]
    assistant.delete_conversation(first)
    with pytest.raises(AssistantError, match="no conversation"):
        assistant.turns(first)
    with pytest.raises(AssistantError, match="limit"):
        assistant.conversations(limit=0)


def test_chat_lists_searches_opens_renames_and_deletes(project, chat):
    conversations, me = project.storage.open().conversations, UserInRole(GUEST, project.role)
    for n in range(25):
        add_turn(conversations, f"c{n}", me, f"Topic {n:02} [b]\x1b[2J", f"回答{n:02}")
    add_turn(conversations, "api", me, "An API guest's", by_person=False)
    add_turn(conversations, "other", UserInRole(GUEST, "clerk"), "Another role's")

    out, err = chat("/list", "/delete 1", "/more", "/rename #25 The first", "/delete 1", "/delete 26", "/delete other")
    assert [out.count(f"Topic {n:02} [b]") for n in range(25)] == [1] * 25 and "'s" not in out and "\x1b" not in out
    assert (err.count("Deleted."), err.count("has no conversation"), err.count("no number 26")) == (1, 2, 1)
    assert [each.title[:9] for each in conversations.by_person(me)][::23] == ["Topic 23 ", "The first"]

    out, err = chat("/rename Nothing", "/search 回答07", "/open 1", "Hello", "/rename 2026 budget", "/search %")
    assert "> Topic 07" in out and "Topic 08" not in out
    assert "No conversation is open" in err and "No conversation was found" in err
    assert [(each.id, each.title, each.turn_count) for each in conversations.by_person(me, 1)] == [
        ("c7", "2026 budget", 2)
    ]
    assert "--conversation" not in chat("/open c7", "/delete c7").err


def test_eval_leaves_no_conversations(project, new_shop, tmp_path, capsys):
    sql = "SELECT 100"
    case = {"id": "1", "after": "What was the revenue last month?", "question": "And in January?", "sql": sql}
    (cases := tmp_path / "cases.jsonl").write_text(json.dumps(case))
    assert run(["eval", str(cases), "--project", str(new_shop), "--today", str(TODAY), "--model=none", "--json"]) == 0
    assert '"verdict": "right"' in capsys.readouterr().out
    assert QwenAssistant(project).conversations() == []
