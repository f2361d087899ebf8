"""The store, on SQLite and on PostgreSQL."""

import random
import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

from qwen_assistant import AssistantError, QwenAssistant
from qwen_assistant.answer import EarlierTableQuestion
from qwen_assistant.errors import StoreError
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.store import audit, conversations, migrations
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.turns import ConversationTurn
from tests.support.clock import StoppedClock
from tests.support.model_server import sql_call
from tests.support.projects import TODAY
from tests.support.serving import data_of

ANN = UserInRole("ann", "user")
TURN = ConversationTurn("Q", "A")


def test_a_turn_comes_back_with_its_types_and_any_text_can_be_stored(open_store):
    names = ("庐山", 2**70, 1.5, None, True, Decimal("1.10"), date(2026, 1, 2), datetime(2026, 1, 2, 3, tzinfo=UTC))
    turn = ConversationTurn("100%s ? '; --", "a\0b", "sql_tool", (EarlierTableQuestion("q", names),))
    open_store().conversations.add("c", ANN, "\0\ud800", turn, "{}")
    assert repr(open_store().conversations.turns("c", ANN)) == repr([replace(turn, words="\ufffd\ufffd")])


def test_random_use_agrees_with_a_plain_model_of_the_limits(open_store):
    conversations, chance = open_store(max_length=3, max_per_user=2).conversations, random.Random(5)
    owners = [ANN, UserInRole("ann", "other"), UserInRole("bob", "user"), UserInRole("guest", "user")]
    expected = {owner: {} for owner in owners}
    for step in range(300):
        owner, other = chance.sample(owners, 2)
        own = expected[owner]
        conversation = chance.choice([*own, *own, f"c{step}"])
        assert conversations.turns(conversation, other) == [] and not conversations.delete(conversation, other)
        if chance.random() < 0.1:
            assert conversations.delete(conversation, owner) == (own.pop(conversation, None) is not None)
        else:
            turn = ConversationTurn(str(step), "")
            conversations.add(conversation, owner, "q", turn, "{}")
            own[conversation] = [*own.pop(conversation, []), turn][-3:]
            if len(own) > 2 and not owner.is_guest:
                del own[next(iter(own))]
        assert [item.id for item in conversations.of(owner)] == ([] if owner.is_guest else list(own)[::-1])
    assert all(conversations.turns(c, owner) == turns for owner in owners for c, turns in expected[owner].items())


def test_what_has_expired_is_gone_and_is_not_revived(open_store, monkeypatch):
    clock = StoppedClock(monkeypatch, audit, conversations)
    brief, lasting = open_store(expiry_days=0.1, audit_days=0.1), open_store()
    scope = RequestScope()
    scope.queries["SELECT 1"] = "ran"
    brief.audit.add(ANN, "q", scope)
    for conversation in ("a", "b"):
        brief.conversations.add(conversation, ANN, "q", TURN, "{}")
    clock.sleep(0.15 * 86_400)
    assert brief.conversations.turns("a", ANN) == brief.conversations.of(ANN) == []
    assert len(lasting.conversations.of(ANN)) == 2
    brief.conversations.add("a", ANN, "q", TURN, "{}")
    assert lasting.conversations.turns("a", ANN) == [TURN]
    brief.tidy()
    assert lasting.conversations.turns("b", ANN) == lasting.audit.latest(5) == []


def test_a_migration_is_whole_or_not_at_all_and_a_newer_store_is_refused(open_store, monkeypatch):
    open_store().conversations.add("c", ANN, "q", TURN, "{}")
    known, step = migrations.STEPS, "ALTER TABLE assistant_turns ADD COLUMN note TEXT"
    monkeypatch.setattr(migrations, "STEPS", [*known, step, "NO SUCH STATEMENT"])
    with pytest.raises(StoreError):
        open_store()
    monkeypatch.setattr(migrations, "STEPS", [*known, step])
    assert [open_store().conversations.turns("c", ANN) for _ in range(2)] == [[TURN]] * 2
    monkeypatch.setattr(migrations, "STEPS", known)
    with pytest.raises(StoreError, match=f"version {len(known) + 1}"):
        open_store()


def test_a_store_of_version_1_opens_whole(serve, new_shop):
    with closing(sqlite3.connect(new_shop / "store.sqlite")) as connection:
        connection.executescript(
            (Path(__file__).parents[1] / "data" / "store_version_1.sql").read_text(encoding="utf-8")
        )
        connection.execute("UPDATE assistant_conversations SET updated_at = ?", [time.time()])
        connection.commit()
    served = serve(new_shop, authentication=True)
    ann = served.with_token("qa_00000000_0")
    assert served.service.store.audit.latest(9)[0].user_id == "ann"
    (conversation,) = data_of(ann.get("user/ann/conversations"))["conversations"]
    messages = data_of(ann.get(f"conversation/{conversation['conversation_id']}/messages"))["messages"]
    assert "青州店" in messages[1]["content"] and messages[1]["metadata"]["records"]["row_count"] == 1
    assert "50" in ann.ask("What was its revenue in February?", continue_conversation=True)["response"]
    assert data_of(ann.post("qa_feedback/query"))["records"][0]["is_in_training_data"]
    assert ann.ask("What is the haul?")["evidence"][0]["method"] == "verified"


@pytest.mark.parametrize("model", ["none", "openai:scripted"])
def test_a_project_of_version_1_with_a_store_of_version_2_takes_a_follow_up(tmp_path, server, model):
    data = Path(__file__).parents[1] / "data"
    folder = shutil.copytree(data / "project_version_1", tmp_path / "school")
    with duckdb.connect(folder / "tables.duckdb") as tables:
        tables.execute("CREATE TABLE lessons AS FROM read_csv(?)", [str(folder / "lessons.csv")])
    with closing(sqlite3.connect(folder / "store.sqlite")) as connection:
        connection.executescript((data / "store_version_2.sql").read_text(encoding="utf-8"))
        (conversation,) = connection.execute("SELECT conversation_id FROM assistant_turns").fetchone()
        connection.execute("UPDATE assistant_conversations SET updated_at = ?", [time.time()])
        connection.commit()
    server.on(None, "Hm.")
    january = "SELECT instrument, sum(fee) FROM lessons WHERE day BETWEEN '2026-01-01' AND '2026-01-31' GROUP BY 1"
    server.on(None, sql_call(january), tool_choice="required")
    with QwenAssistant.open(folder, model, TODAY) as assistant:
        assert assistant.ask("And in January?", conversation).evidence[0].rows == [("piano", 40)]
    for prompt in server.prompts[:1]:
        assert ("2026-02-28" in prompt, "GROUP BY" in prompt, "7946" in prompt) == (True, True, False)


def test_a_project_that_cannot_be_written_still_answers_but_is_not_served(serve, new_shop):
    (new_shop / "store.sqlite").symlink_to(new_shop / "nowhere" / "store.sqlite")
    with QwenAssistant.open(new_shop, "none", TODAY) as assistant:
        first = assistant.ask("What was the revenue last month?")
        assert assistant.ask("And in January?", first.conversation_id).evidence[0].rows == [(100,)]
    with pytest.raises(StoreError, match="QWEN_ASSISTANT_STORE_URL"):
        serve(new_shop)


@pytest.mark.parametrize("url", ["mysql://a:hunter2@b/c", "postgresql://a:hunter2@b", "hunter2"])
def test_a_wrong_store_url_is_refused_without_its_password(monkeypatch, new_shop, url):
    monkeypatch.setenv("QWEN_ASSISTANT_STORE_URL", url)
    with pytest.raises(AssistantError, match="QWEN_ASSISTANT_STORE_URL") as refusal:
        QwenAssistant.open(new_shop)
    assert "hunter2" not in str(refusal.value)
