"""Two `serve` processes that share one PostgreSQL store."""

import itertools
import json
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import quote

import duckdb
import psycopg
import pytest
import requests

from qwen_assistant.project.project import Project
from tests.support.commands import run_command, wait_for
from tests.support.projects import write_shop
from tests.support.servers import SERVERS, Scratch
from tests.support.serving import ServedByCommand, data_of, problem_of, rows_of

pytestmark = pytest.mark.skipif("postgresql" not in SERVERS, reason="scripts/servers.py starts postgresql")

FEBRUARY = "What was the revenue in February?"


class Replicas:
    def __init__(self, folder, stack):
        self.folder, self._stack = write_shop(folder), stack
        with duckdb.connect(folder / "shop.duckdb") as shop:
            # Breaks the tie for first place.
            shop.execute("INSERT INTO sales VALUES ('2025-12-01', 1, 30, NULL)")
        self.scratch = stack.enter_context(closing(Scratch("postgresql")))
        # A database cannot be closed to connections from within itself.
        self.outside = stack.enter_context(psycopg.connect(SERVERS["postgresql"], autocommit=True))
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("QWEN_ASSISTANT_STORE_URL", self.scratch.url)
        self.both = self._start_in_a_race()
        self._keys = stack.enter_context(closing(Project(self.folder, "none"))).storage.open().api_keys

    def start(self):
        arguments = ("--project", self.folder, "--model", "none", "--auth")
        return self._stack.enter_context(closing(ServedByCommand(*arguments)))

    def new_user(self, role="owner", is_admin=False, on=None):
        """Their name, and a client for each replica."""
        name = f"user_{secrets.token_hex(4)}"
        key = self._keys.add(name, role, is_admin)[1]
        return name, *(replica.with_token(key) for replica in on or self.both)

    def cut_connections(self):
        """Returns how many there were."""
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        return len(self.scratch.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}"))

    @contextmanager
    def refusing_connections(self):
        self.outside.execute(f"ALTER DATABASE {self.scratch.name} ALLOW_CONNECTIONS false")
        try:
            self.cut_connections()
            yield
        finally:
            self.outside.execute(f"ALTER DATABASE {self.scratch.name} ALLOW_CONNECTIONS true")

    def _start_in_a_race(self):
        # Two processes never reach their migrations in the same millisecond by themselves. A table that is made
        # and not committed holds both up at the first statement, and its rollback lets them go together.
        self.scratch.execute("BEGIN", "CREATE TABLE assistant_schema ()")
        both = [self.start(), self.start()]
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s AND wait_event_type = 'Lock'"
        try:
            wait_for(lambda: self.outside.execute(waiting, [self.scratch.name]).fetchone() == (2,))
        finally:
            self.scratch.execute("ROLLBACK")
        return [replica.ready() for replica in both]


@pytest.fixture(scope="module")
def replicas(tmp_path_factory):
    with ExitStack() as stack:
        yield Replicas(tmp_path_factory.mktemp("shop"), stack)


def figure_of(data):
    ((figure,),) = rows_of(data)
    return float(figure)


def messages_of(client, conversation_id):
    return [item["content"] for item in data_of(client.get(f"conversation/{conversation_id}/messages"))["messages"]]


def test_both_come_up_on_an_empty_database(replicas):
    assert [replica.get("/health").json()["checks"]["store"] for replica in replicas.both] == ["ok", "ok"]
    versions = [version for (version,) in replicas.scratch.execute("SELECT version FROM assistant_schema ORDER BY 1")]
    assert versions and versions == list(range(1, len(versions) + 1))
    assert not list(replicas.folder.rglob("store.sqlite*"))


def test_each_continues_the_others_conversation(replicas):
    _, here, there = replicas.new_user()
    first = here.ask(FEBRUARY)
    second = there.ask("and in January?", conversation_id=first["conversation_id"])
    third = here.ask("and in March?", continue_conversation=True)
    assert [figure_of(data) for data in (first, second, third)] == [120, 100, 150]
    for data in (second, third):
        assert (data["conversation_id"], data["conversation_status"]) == (first["conversation_id"], "existing")
    said = [FEBRUARY, first["response"], "and in January?", second["response"], "and in March?", third["response"]]
    assert messages_of(here, first["conversation_id"]) == messages_of(there, first["conversation_id"]) == said

    top = there.ask("收入最高的1家书店")
    more = here.ask("那前五呢", conversation_id=top["conversation_id"])
    assert [[name for name, _ in rows_of(data)] for data in (top, more)] == [["青岛店"], ["青岛店", "青州店"]]

    data_of(there.send("DELETE", f"conversation/{first['conversation_id']}"))
    assert here.ask(FEBRUARY, conversation_id=first["conversation_id"])["conversation_status"] == "invalid_id_new"


def test_a_key_works_on_both_until_it_is_revoked(replicas):
    made = json.loads(run_command("keys", "add", "ann", "--project", replicas.folder, "--json").stdout)
    clients = [replica.with_token(made["key"]) for replica in replicas.both]
    assert [client.ask(FEBRUARY)["user_id"] for client in clients] == ["ann", "ann"]
    assert run_command("keys", "revoke", made["id"], "--project", replicas.folder).returncode == 0
    for client in clients:
        problem_of(client.post("ask_agent", question=FEBRUARY), 401)


def test_a_query_approved_on_one_answers_the_next_question_on_the_other(replicas):
    _, here, there = replicas.new_user(is_admin=True)
    question, sql = "What is the revenue?", "SELECT sum(amount) * 2 AS revenue FROM sales"
    # Twice, so that the old answer is known to be in the other's cache.
    before = [there.ask(question), there.ask(question)]
    assert (figure_of(before[1]), before[1]["from_cache"]) == (400, True)
    number = data_of(here.post("qa_feedback/add", question=question, sql=sql, is_thumb_up=True))["feedback_id"]
    data_of(here.post("qa_feedback/add_to_training", feedback_ids=[number]))
    after = there.ask(question)
    assert (figure_of(after), after["evidence"][0]["method"]) == (800, "verified")
    data_of(here.post("qa_feedback/remove_from_training", feedback_ids=[number]))
    assert figure_of(there.ask(question)) == 400


def test_the_limit_of_conversations_holds_under_requests_to_both(replicas):
    name, *clients = replicas.new_user()
    count = f"SELECT count(*) FROM assistant_conversations WHERE user_id = '{name}'"
    with ThreadPoolExecutor(12) as threads:
        # An excess would be trimmed by the next new conversation, so it is looked for after each burst.
        for _ in range(8):
            made = {data["conversation_id"] for data in threads.map(lambda client: client.ask(FEBRUARY), clients * 6)}
            assert replicas.scratch.execute(count) == [(5,)]
    here, there = (data_of(client.get(f"user/{name}/conversations"))["conversations"] for client in clients)
    assert here == there and {item["conversation_id"] for item in here} < made


def test_a_killed_replica_has_stored_every_turn_that_it_acknowledged(replicas):
    victim = replicas.start().ready()
    users = [replicas.new_user(on=[victim, replicas.both[0]])[1:] for _ in range(16)]
    acknowledged, is_killed = [[] for _ in users], threading.Event()

    def ask(client, question, streams, **fields):
        if not streams:
            return client.ask(question, **fields)
        with client.stream(question, **fields) as events:
            done = next(content for name, content in events if name == "done")
        assert done["code"] == 200
        return done["data"]

    def keep_asking(number):
        with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            for turn in itertools.count():
                # Ten turns to a conversation, since no more are kept.
                question = f"What was the revenue from 2026-01-{1 + turn % 28:02} to 2026-03-{1 + number:02}?"
                data = ask(users[number][0], question, number % 2, continue_conversation=turn % 10 != 0)
                acknowledged[number].append((data["conversation_id"], question, data["response"]))
                if sum(map(len, acknowledged)) >= 100:
                    # Straight after a reply, when a write that lagged behind it would still be under way.
                    is_killed.set()
                    victim.process.kill()
        assert is_killed.is_set()

    with ThreadPoolExecutor(len(users)) as threads:
        list(threads.map(keep_asking, range(len(users))))
    for (_, survivor), turns in zip(users, acknowledged, strict=True):
        for conversation_id, of_it in itertools.groupby(turns, lambda turn: turn[0]):
            said = [text for _, *texts in of_it for text in texts]
            stored = messages_of(survivor, conversation_id)
            # One more turn may have been stored, whose reply never left.
            assert said in (stored, stored[:-2])
        # The dead process has left no lock behind.
        assert figure_of(survivor.ask(FEBRUARY, continue_conversation=True)) == 120


def test_the_next_request_works_after_the_stores_connections_are_cut(replicas):
    _, *clients = replicas.new_user()
    with ThreadPoolExecutor(16) as threads:
        # Fills the pools, so that there are several dead connections to get past.
        list(threads.map(lambda client: client.ask(FEBRUARY), clients * 16))
    conversation_id = clients[0].ask(FEBRUARY)["conversation_id"]
    assert replicas.cut_connections() > 2
    for client in clients:
        assert figure_of(client.ask("and in January?", conversation_id=conversation_id)) == 100


def test_while_the_store_is_down_callers_are_told_to_retry_and_no_password_shows(replicas):
    name, *clients = replicas.new_user()
    conversation_id = clients[0].ask(FEBRUARY)["conversation_id"]
    shown = []
    with replicas.refusing_connections():
        for client in clients:
            refusals = [
                client.post("ask_agent", question=FEBRUARY),
                client.post("ask_agent_stream", question=FEBRUARY),
                client.get(f"user/{name}/conversations"),
                client.get("agent_health"),
            ]
            for refusal in refusals:
                assert problem_of(refusal, 503)["can_retry"] and int(refusal.headers["Retry-After"]) > 0
            health = client.get("/health")
            assert (health.status_code, health.json()["checks"]["store"]) == (503, "failed")
            shown += [f"{reply.headers} {reply.text}" for reply in (*refusals, health, client.get("/metrics"))]
    logs, password = [replica.log for replica in replicas.both], replicas.scratch.address.password
    assert all("not currently accepting connections" in log for log in logs)
    assert [text for text in shown + logs if password in text or quote(password, safe="") in text] == []
    for client in clients:
        assert figure_of(client.ask("and in January?", conversation_id=conversation_id)) == 100
        assert client.get("/health").status_code == 200
