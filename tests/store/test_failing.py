"""A store that is damaged, read-only, locked or full costs the turn, and never the answer."""

import os
import sqlite3
import stat
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from pathlib import Path

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.errors import StoreError, UnknownCaller
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import ProjectSettings
from qwen_assistant.project.store_manager import StoreManager
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service.service import AssistantService, QuestionRequest
from qwen_assistant.store import connections
from qwen_assistant.store.feedback import QueryApproval
from qwen_assistant.store.owner import UserInRole
from tests.support.commands import run_command
from tests.support.projects import TODAY, write_shop
from tests.support.serving import problem_of
from tests.support.stores import add_turn, read_only, run_sql, spoil_table

pytestmark = pytest.mark.skipif(os.name != "posix", reason="File modes")

FEBRUARY, JANUARY = "What was the revenue last month?", "And in January?"
ANN = UserInRole("ann", "clerk")


@pytest.fixture(scope="module")
def opened(tmp_path_factory, clean_environment):
    with closing(Project(write_shop(tmp_path_factory.mktemp("shop")), "none", TODAY)) as project:
        yield project


@pytest.fixture
def project(opened, tmp_path, monkeypatch):
    """With a new store of its own, in `tmp_path`."""
    monkeypatch.setattr(connections, "_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(connections.SQLiteConnections._prepare.retry, "stop", lambda _: True)
    with closing(StoreManager(opened.settings, tmp_path, None)) as opened.storage:
        yield opened


@pytest.fixture
def file(tmp_path):
    return tmp_path / "store.sqlite"


@contextmanager
def locked(file, *statements):
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        for statement in statements:
            other.execute(statement)
        yield


def fill_up(project):
    """SQLite's own limit gives the error of a full disk."""
    store = project.storage.open()
    store._connections.read("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError):
        while True:
            add_turn(store.conversations, "filler", ANN)


FAULTS = {
    "not a database": lambda file, _: file.write_bytes(b"not a database" * 100),
    "cut short": lambda file, _: os.truncate(file, 1),
    "malformed: truncated": lambda file, _: os.truncate(file, file.stat().st_size // 2),
    "malformed: at the read": lambda file, _: spoil_table(file, "assistant_turns_by_conversation"),
    "malformed: at the write": lambda file, _: spoil_table(file, "assistant_conversations_by_age"),
    "record is damaged": lambda file, _: run_sql(file, "UPDATE assistant_turns SET answer = '{\"te'"),
    "text is damaged": lambda file, _: run_sql(file, "UPDATE assistant_turns SET context = CAST(x'ff' AS TEXT)"),
    "version 99": lambda file, _: run_sql(file, "INSERT INTO assistant_schema VALUES (99)"),
    "file is read-only": lambda file, _: read_only(file),
    "folder is read-only": lambda file, _: read_only(file.parent),
    "locked: for writing": lambda file, _: locked(file, "BEGIN IMMEDIATE"),
    "locked: for reading": lambda file, _: locked(file, "PRAGMA locking_mode = EXCLUSIVE", "BEGIN EXCLUSIVE"),
    "disk is full": lambda _, project: fill_up(project),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_question_and_its_follow_up_are_answered_and_the_file_is_left_alone(project, file, caplog, fault):
    assistant = QwenAssistant(project)
    conversation = assistant.ask("Hello").conversation_id
    project.storage.close()
    with ExitStack() as stack:
        if hasattr(lasting := FAULTS[fault](file, project), "__enter__"):
            stack.enter_context(lasting)
        # Reading the file would release the locks of this process.
        before = file.stat()
        first = assistant.ask(FEBRUARY, conversation)
        second = assistant.ask("那1月呢", conversation)
        assert (file.stat().st_size, file.stat().st_mtime_ns) == (before.st_size, before.st_mtime_ns)
        project.storage.close()
        assert "full" in fault or file.stat().st_mtime_ns == before.st_mtime_ns
    assert (first.evidence[0].rows, second.evidence[0].rows) == ([(120,)], [(100,)])
    assert "This turn was not kept" in first.notices[0] and "没有保存" in second.notices[0]
    (logged,) = caplog.messages
    assert str(file) in logged and fault.partition(":")[0] in logged and str(file) not in first.to_json()


@pytest.mark.parametrize("part", ["file", "folder"])
def test_a_read_only_store_is_still_read_and_is_written_again_once_it_can_be(project, file, part):
    assistant, feedback = QwenAssistant(project), project.storage.open().feedback
    number = feedback.add(UserInRole("ann", project.role), date(2026, 3, 1), "The haul?", None, True)
    feedback.approve({number: QueryApproval("What is the haul?", "SELECT sum(amount) AS total FROM sales")}, "ann")
    conversation = assistant.ask(FEBRUARY).conversation_id
    project.storage.close()
    with read_only(file if part == "file" else file.parent):
        assert assistant.ask(JANUARY, conversation).evidence[0].rows == [(100,)]
        assert [thumb.id for thumb in project.storage.open().approved()] == [number]
        with pytest.raises(StoreError, match="read-only"):
            assistant.delete_conversation(conversation)
    assert assistant.ask("Thanks", conversation).notices == []
    assert [turn["question"] for turn in assistant.turns(conversation)] == [FEBRUARY, "Thanks"]


def test_a_read_only_store_of_an_earlier_version_is_read_whole(project, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((Path(__file__).parents[1] / "data/store_version_1.sql").read_text(encoding="utf-8"))
    before = file.read_bytes()
    with read_only(file):
        store = project.storage.open()
        assert (len(store.approved()), len(store.conversations.of(ANN, search="青州店"))) == (1, 1)
    assert file.read_bytes() == before


def test_an_emptied_store_keeps_its_log(project, file):
    file.touch()
    (log := file.with_name("store.sqlite-wal")).write_bytes(b"the last turns" * 100)
    assert QwenAssistant(project).ask("Hello").notices
    assert (file.stat().st_size, log.stat().st_size) == (0, 1400)


def test_the_app_answers_and_logs_its_queries_but_lets_nobody_in(project, file, caplog, monkeypatch):
    key = project.storage.open().api_keys.add("ann", "clerk", True)[1]
    project.storage.close()
    file.write_bytes(b"not a database" * 100)
    service = AssistantService(project)
    answer = service.ask(
        QuestionRequest(UserInRole("ann", project.role), FEBRUARY, "hybrid"), RequestScope(), lambda _: None
    ).answer
    assert "120" in answer.text and "not kept" in answer.notices[0]
    assert "Not in the audit: ann" in caplog.text and "SUM(amount)" in caplog.text
    for token in (key, ""):
        with pytest.raises(StoreError):
            service.authenticator.caller(token)
    monkeypatch.setattr(project.settings.server, "authentication", True)
    with pytest.raises(StoreError):
        AssistantService(project)


def test_a_key_that_is_revoked_elsewhere_ends_where_the_store_is_only_read(project, file, monkeypatch):
    key = project.storage.open().api_keys.add("ann", "clerk", True)[1]
    project.storage.close()
    monkeypatch.setattr(os, "access", lambda *_, **__: False)
    authenticator = AssistantService(project).authenticator
    assert authenticator.caller(key).is_admin
    with locked(file, "DELETE FROM assistant_keys"), pytest.raises(UnknownCaller):
        authenticator.caller(key)


def test_ask_agent_acknowledges_no_turn_that_it_cannot_store(serve, new_shop, monkeypatch):
    monkeypatch.setattr(connections, "_WAIT_SECONDS", 0.01)
    served = serve(new_shop)
    with locked(new_shop / "store.sqlite", "BEGIN IMMEDIATE"):
        problem_of(served.post("ask_agent", question="Hello"), 503)


def test_the_store_and_the_files_beside_it_are_the_owners_alone(file):
    def modes():
        return {each.name: stat.S_IMODE(each.stat().st_mode) for each in file.parent.glob("store.sqlite*")}

    private = dict.fromkeys(["store.sqlite", "store.sqlite-wal", "store.sqlite-shm"], 0o600)
    with ExitStack() as stack:
        stack.callback(os.umask, os.umask(0))
        for _ in range(2):
            stack.enter_context(closing(StoreManager(ProjectSettings(name=""), file.parent, None))).open().check()
            assert modes() == private
            for name in private:
                file.with_name(name).chmod(0o664)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["ask", FEBRUARY], ["chat"]], ids=["ask", "chat"])
def test_the_commands_answer_and_give_the_notice_on_standard_error(new_shop, command):
    (new_shop / "store.sqlite").write_bytes(b"not a database" * 100)
    flags = ("--project", new_shop, "--model=none", "--today", TODAY)
    result = run_command(*command, *flags, input=f"/list\n{FEBRUARY}\n")
    assert result.returncode == 0 and "120" in result.stdout and "kept" not in result.stdout
    assert "This turn was not kept" in result.stderr and "store.sqlite cannot be used" in result.stderr
    assert (new_shop / "store.sqlite").read_bytes() == b"not a database" * 100
