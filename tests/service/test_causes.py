"""Who is told why something failed, and in which language."""

import re
import shutil
from contextlib import closing

import pytest

from qwen_assistant.errors import StoreError
from qwen_assistant.language.error_wording import for_anybody, for_the_owner
from qwen_assistant.project.project import Project
from qwen_assistant.request_scope import RequestScope
from qwen_assistant.service.service import AssistantService, QuestionRequest
from qwen_assistant.store.owner import UserInRole
from tests.support.model_server import Refusal, sql_call
from tests.support.projects import NEEDS_A_MODEL, TODAY, edit

MODEL = "openai:scripted"
SET_UP = re.compile(r"127\.0\.0\.1|[A-Z]{4,}_[A-Z]+|\.toml|models\.|server\.|/tmp|secret-host")
ENGLISH = re.compile(r"[a-z]+ [a-z]+")
IN_CHINESE = "收入，一言以蔽之？"


@pytest.fixture
def ask(new_shop):
    def ask(question, by_admin, model=MODEL, mode="hybrid", **options):
        """The answer, and all that is stored of it."""
        with closing(AssistantService(Project(new_shop, model, TODAY))) as service:
            owner = UserInRole("ann", "owner")
            answer = service.ask(
                QuestionRequest(owner, question, mode, by_admin=by_admin, **options), RequestScope(), lambda _: None
            ).answer
            return answer, repr(service.store.conversations.turns(answer.conversation_id, owner, 9, None))

    return ask


def said(answer):
    return " ".join([answer.text, *answer.notices])


@pytest.mark.parametrize("mode", ["hybrid", "database_direct"])
@pytest.mark.parametrize("question", [NEEDS_A_MODEL, IN_CHINESE, "上个月的收入是多少"])
def test_a_model_that_fails_is_explained_only_to_the_owner(server, ask, caplog, question, mode):
    server.on(None, Refusal(401))
    answer, stored = ask(question, False, mode=mode)
    assert not SET_UP.search(stored + answer.to_json()) and re.search("model|模型", said(answer))
    assert caplog.text.count("QWEN_ASSISTANT_API_KEY") == 1
    own, _ = ask(question, True, mode=mode)
    assert "QWEN_ASSISTANT_API_KEY" in said(own)
    assert question == NEEDS_A_MODEL or not ENGLISH.search(said(answer) + said(own))


@pytest.mark.parametrize(
    ("sql", "for_all", "own"),
    [
        ("SELECT CAST('secret' || '-host' AS INTEGER) + id FROM stores", "无法执行", "Could not convert"),
        ("SELECT max(a.id * b.id % 977) FROM scans AS a, scans AS b", "0.2 秒的时限", "0.2 秒的时限"),
    ],
)
def test_a_query_that_fails_is_told_in_chinese_and_its_engine_quoted_to_the_owner(
    server, ask, new_shop, sql, for_all, own
):
    edit(new_shop / "assistant.toml", "timeout_seconds = 2", "timeout_seconds = 0.2" if "秒" in own else "")
    server.on(None, lambda request: sql_call(sql) if request.get("tools") else sql)
    answer, stored = ask(IN_CHINESE, False)
    assert for_all in answer.text and not ENGLISH.search(said(answer)) and not SET_UP.search(stored)
    assert own in ask(IN_CHINESE, True)[0].text


def test_the_trace_of_several_writers_holds_no_cause_for_a_visitor(server, ask):
    server.on(None, Refusal(400, message="Bad request at secret-host"))
    server.on("write", "SELECT sum(amount) AS revenue FROM sales")
    own, other = (ask(NEEDS_A_MODEL, by_admin, mode="database_direct", is_careful=True) for by_admin in (True, False))
    assert "secret-host" in str(own[0].evidence[-1].trace)
    assert other[0].status == "answered" and not SET_UP.search(other[1])


def test_the_weathers_key_and_the_documents_folder_are_named_only_to_the_owner(ask, new_shop):
    shutil.rmtree(new_shop / "documents")
    for question in ("Weather tomorrow?", "Is parking free?"):
        assert not SET_UP.search(ask(question, False, "none")[1])
        assert SET_UP.search(said(ask(question, True, "none")[0]))


def test_over_http_only_an_administrator_gets_the_cause_and_never_through_the_cache(server, serve, new_shop):
    served = serve(new_shop, model=MODEL, authentication=True)
    server.on(None, Refusal(404, message="No model on secret-host"))
    admin, other = served.signed_in("root", "owner", is_admin=True), served.signed_in("bo", "owner")
    assert "secret-host" in str(admin.ask(NEEDS_A_MODEL))
    data = other.ask(NEEDS_A_MODEL)
    assert not SET_UP.search(str(data) + other.get(f"conversation/{data['conversation_id']}/messages").text)


def test_a_damaged_store_is_explained_in_chinese(new_shop):
    with closing(Project(new_shop, "none", TODAY)) as project:
        project.own_folder.mkdir(exist_ok=True)
        (project.own_folder / "store.sqlite").write_bytes(b"not a database" * 99)
        with pytest.raises(StoreError) as caught:
            project.storage.open()
    assert all(words in for_the_owner(caught.value, "zh") for words in ("store.sqlite", "备份"))
    assert for_anybody(caught.value, "zh") == "对话记录暂时无法读取或保存。"
