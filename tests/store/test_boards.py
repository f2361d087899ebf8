"""Pins and deliveries, on each kind of store."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from qwen_assistant.errors import NotFound, UsageError
from qwen_assistant.store import deliveries, migrations
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.store.pins import MAX_PINS, BoardPin, PinnedCall, PinThreshold, role_board

ANN, STAFF = UserInRole("ann", "staff"), role_board("staff")


def call(number):
    return PinnedCall("sql_tool", f"问 {number} ?%s\ud800", {"sql": "SELECT $start"}, 2, method="planned")


@pytest.mark.parametrize("version", range(1, len(migrations.STEPS)))
def test_a_store_of_each_earlier_version_keeps_its_rows_and_takes_pins(open_store, monkeypatch, version):
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "STEPS", migrations.STEPS[:version])
        old = open_store()
        old._connections.write(
            "INSERT INTO assistant_conversations (id, user_id, role, title, created_at, updated_at) "
            "VALUES ('c', 'ann', 'staff', '收入', ?, ?)",
            *[time.time()] * 2,
        )
    store = open_store()
    assert [own.title for own in store.conversations.of(ANN, limit=5)] == ["收入"]
    store.pins.add(ANN, "t", [call(1)])
    assert (len(store.pins.on(ANN)), store.deliveries.claim("team", "day", 0)) == (1, True)


def test_a_pin_comes_back_whole_and_only_its_board_can_change_it(open_store):
    pins, threshold = open_store().pins, PinThreshold(1, "below", Decimal("0.10"))
    number = pins.add(STAFF, " a\nb ", [call(1), call(2)])
    assert pins.add(STAFF, "again", [call(1), call(2)]) == number
    pins.set_threshold(STAFF, number, threshold)
    pins.share(STAFF, number, ["guest"])
    for other in (ANN, role_board("guest")):
        for change in (pins.remove, lambda *own: pins.rename(*own, "x"), lambda *own: pins.move(*own, 1)):
            with pytest.raises(NotFound):
                change(other, number)
    with pytest.raises(UsageError, match="blank"):
        pins.rename(STAFF, number, " \n")
    expected = [BoardPin(number, STAFF, "a b", (call(1), call(2)), ("guest",), threshold)]
    assert open_store().pins.on(STAFF) == pins.shared_with("guest") == expected
    assert pins.on(ANN) == pins.shared_with("other") == []


def test_random_edits_agree_with_a_list(open_store):
    pins, chance, expected = open_store().pins, random.Random(2), []
    for step in range(150):
        if not expected or chance.random() < 0.45:
            if len(expected) < MAX_PINS:
                expected.append(pins.add(ANN, "t", [call(step)]))
            else:
                with pytest.raises(UsageError, match=f"at most {MAX_PINS}"):
                    pins.add(ANN, "t", [call(step)])
        elif chance.random() < 0.2:
            pins.remove(ANN, expected.pop(chance.randrange(len(expected))))
        else:
            place, by = chance.randrange(len(expected)), chance.choice([-99, -1, 1, 99])
            pins.move(ANN, expected[place], by)
            expected.insert(max(0, place + by), expected.pop(place))
        assert [pin.id for pin in pins.on(ANN)] == expected


def test_of_several_replicas_one_claims_each_attempt(open_store):
    replicas = [open_store().deliveries for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for attempts in range(5):
            assert sum(pool.map(lambda own, seen=attempts: own.claim("team", "day", seen), replicas)) == 1
    replicas[0].finish("team", "day", "failed", {"zh": "拒收"})
    (found,) = replicas[1].latest("team", 9)
    assert (found.state, found.attempts, found.cause) == ("failed", 5, {"zh": "拒收"})


def test_a_sender_that_never_reported_back_leaves_it_unconfirmed(open_store, monkeypatch):
    log = open_store().deliveries
    log.claim("team", "day", 0)
    assert log.get("team", "day").state == "sending"
    monkeypatch.setattr(deliveries, "_SENDING_SECONDS", -1)
    assert log.get("team", "day").state == "unconfirmed"
