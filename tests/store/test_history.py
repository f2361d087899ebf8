"""People's conversations stay, and the API's limits leave them alone. On SQLite and on PostgreSQL."""

import random
import time

import pytest

from qwen_assistant.errors import UsageError
from qwen_assistant.project.settings import load_settings
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service.service import QuestionRequest
from qwen_assistant.store import migrations
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.turns import ConversationTurn
from tests.support.serving import data_of
from tests.support.stores import add_turn

ANN, BOB = UserInRole("ann", "user"), UserInRole("bob", "user")
YEAR = 365 * 86_400


def ids(listed):
    return [each.id for each in listed]


def test_random_use_by_a_person_and_the_api_agrees_with_a_plain_model(open_store):
    conversations, chance = open_store(max_length=3, max_per_user=2).conversations, random.Random(18)
    expected, personal = {}, set()
    for step in range(200):
        name, act = chance.choice([*list(expected)[-3:], f"c{step}"]), chance.random()
        if act < 0.05:
            assert conversations.rename(name, ANN, "Mine") == (name in expected)
            personal |= {name} & set(expected)
            continue
        add_turn(conversations, name, ANN, str(step), by_person=act < 0.15)
        personal |= {name} if act < 0.15 else set()
        expected[name] = [*expected.pop(name, []), str(step)][0 if name in personal else -3 :]
        for evicted in [each for each in expected if each not in personal][:-2]:
            del expected[evicted]
        assert ids(conversations.of(ANN)) == list(expected)[::-1]
    assert {name: [turn.words for turn in conversations.turns(name, ANN)] for name in expected} == expected
    assert len(expected) > 10 and max(map(len, expected.values())) > 5


@pytest.mark.parametrize(("settings", "left"), [({}, ["person"]), ({"expiry_days": 30}, [])])
def test_only_an_expiry_that_the_owner_set_binds_people(open_store, monkeypatch, settings, left):
    store, then = open_store(**settings), time.time() - YEAR
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: then)
        add_turn(store.conversations, "person", ANN)
        add_turn(store.conversations, "api", ANN, by_person=False)
    assert ids(store.conversations.of(ANN)) == left
    store.tidy()
    assert ids(open_store(expiry_days=1000).conversations.of(ANN)) == left


def test_a_variable_does_not_turn_the_default_expiry_into_the_owners(new_shop):
    assert load_settings(new_shop, {"CONVERSATION_MAX_LENGTH": "3"}).conversation.expiry_days is None


def test_a_search_reads_titles_questions_and_replies_as_plain_text(open_store):
    conversations = open_store().conversations
    add_turn(conversations, "rate", ANN, "Growth?", 'Up 100% at "Café_Nord" in C:\\shops')
    add_turn(conversations, "shop", ANN, "Hello", "Up 1000 at CaféXNord")
    add_turn(conversations, "shop", ANN, "上个月青岛店的收入", "很长的开头，" * 10 + "收入为 120 元。")
    add_turn(conversations, "theirs", BOB, "青岛店")
    conversations.rename("rate", ANN, "Board pack")
    found = {
        "shop": ["青岛", "收入 上个月", "１２０　元", "HELLO"],
        "rate": ["%", "100%", "_", "CAFÉ_nord", '"café', ":\\s", "board", "growth"],
        "": ["reply", "null", "answered_by", "' OR 1=1 --", "\0", "\ud800", "hello 青岛"],
    }
    for name, searches in found.items():
        assert {words: ids(conversations.of(ANN, search=words)) for words in searches} == dict.fromkeys(
            searches, [name] * bool(name)
        )
    assert ids(conversations.of(ANN, 1, "up")) == ["shop"] and len(conversations.of(ANN, search=" ")) == 2
    assert conversations.of(ANN, search="120")[0].excerpt.endswith("收入为 120 元。")
    with pytest.raises(UsageError, match="200"):
        conversations.of(ANN, search="x" * 201)


def test_a_title_is_checked_and_outlives_the_next_turn(open_store):
    conversations = open_store().conversations
    add_turn(conversations, "c", ANN)
    assert conversations.rename("c", ANN, " 二月\n100%s\0? ") and not conversations.rename("c", BOB, "Stolen")
    for title in (" \t", "x" * 101):
        with pytest.raises(UsageError, match="1 to 100"):
            conversations.rename("c", ANN, title)
    add_turn(conversations, "c", ANN)
    assert conversations.of(ANN)[0].title == "二月 100%s ?"


def test_a_question_reads_three_turns_of_a_long_conversation_and_finds_its_thread(open_store):
    conversations = open_store().conversations
    for n in range(120):
        add_turn(conversations, "c", ANN, str(n), '"answered_by": null', answered_by="sql_tool" if n < 5 else None)
    assert [turn.words for turn in conversations.context("c", ANN)] == ["4", "118", "119"]
    last = conversations.turns("c", ANN, 2)
    assert [turn.words for turn in conversations.turns("c", ANN, 2, before=last[0].id)] == ["116", "117"]


@pytest.mark.parametrize("version", [1, 2])
def test_conversations_of_an_earlier_store_are_never_evicted_or_expired(open_store, monkeypatch, version):
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "STEPS", migrations.STEPS[:version])
        write, then = open_store()._connections.write, time.time() - YEAR
        write("INSERT INTO assistant_conversations VALUES ('old', 'ann', 'user', 'Q', ?, ?)", then, then)
        turn = "INSERT INTO assistant_turns (conversation_id, created_at, question, context, answer) VALUES "
        write(f"{turn} ('old', ?, 'Q', ?, '{{}}')", then, ConversationTurn("Q", "An old reply").to_json())
    store = open_store(max_length=1, max_per_user=1)
    store.tidy()
    for name in ("a", "old", "b"):
        add_turn(store.conversations, name, ANN, by_person=False)
    assert [(each.id, each.turn_count) for each in store.conversations.of(ANN)] == [("b", 1), ("old", 2)]
    assert ids(store.conversations.of(ANN, search="old reply")) == ["old"]


def test_ask_agent_evicts_nothing_that_was_asked_in_the_app(serve, new_shop):
    served, ann = serve(new_shop), UserInRole("ann", "clerk")

    def in_the_app(conversation_id=None):
        question_request = QuestionRequest(ann, "Hello", "hybrid", conversation_id)
        return served.service.ask(question_request, RequestScope(), lambda _: None).answer.conversation_id

    def by_api(conversation_id=None):
        return served.ask("Hello", user_id="ann", conversation_id=conversation_id)["conversation_id"]

    begun_in_the_app, taken_over = in_the_app(), in_the_app(by_api())
    for _ in range(10):
        by_api(begun_in_the_app), by_api(taken_over)
    apis = [by_api() for _ in range(6)]
    listed = data_of(served.get("user/ann/conversations"))["conversations"]
    expected = dict.fromkeys(apis[1:], 2) | {begun_in_the_app: 22, taken_over: 24}
    assert {each["conversation_id"]: each["message_count"] for each in listed} == expected
