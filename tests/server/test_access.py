"""Who a caller is, and what each may see, through HTTP and its cache."""

import hashlib
import json
import re
import time

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from qwen_assistant.cli.main import run
from qwen_assistant.errors import AssistantError
from tests.support.model_server import typed
from tests.support.projects import NEEDS_A_MODEL, SECRETS, edit
from tests.support.serving import data_of, problem_of

SECRET = "0123456789abcdef" * 2
PAY = "What is the total pay?"


def token(key=SECRET, algorithm="HS256", **claims):
    claims = {"sub": "ann", "exp": time.time() + 60} | claims
    return jwt.encode({name: value for name, value in claims.items() if value is not None}, key, algorithm)


def test_without_authentication_every_caller_has_the_default_role(serve, new_shop):
    served = serve(new_shop)
    for client in (served, served.signed_in("boss", "owner"), served.with_token("anything")):
        data = client.ask(PAY, user_id="boss", role="owner")
        assert "records" not in data and not re.search("987,?654", json.dumps(data))


def test_the_token_decides_and_the_body_cannot(serve, new_shop):
    served = serve(new_shop, authentication=True)
    boss, clerk = served.signed_in("boss", "owner", is_admin=True), served.signed_in("cleo", "clerk")
    theirs = boss.ask(PAY)
    assert theirs["records"]["rows"] == [{"pay": 987654}]
    data = clerk.ask(PAY, user_id="boss", role="owner", continue_conversation=True)
    assert (data["user_id"], data["conversation_status"], "records" in data) == ("cleo", "new", False)
    # Not even an administrator.
    for client, user, conversation in [(clerk, "boss", theirs), (boss, "cleo", data)]:
        path = f"conversation/{conversation['conversation_id']}"
        problem_of(client.get(f"user/{user}/conversations"), 403)
        problem_of(client.get(f"{path}/messages", user_id=user), 404)
        problem_of(client.send("DELETE", path, params={"user_id": user}), 404)
        assert not client.ask("Hello", user_id=user, conversation_id=conversation["conversation_id"])["context_used"]
    demoted = served.signed_in("boss", "clerk")
    assert data_of(demoted.get("user/boss/conversations"))["conversations"] == []
    problem_of(demoted.get(f"conversation/{theirs['conversation_id']}/messages"), 404)


def test_every_route_but_monitoring_wants_a_token(serve, new_shop):
    served = serve(new_shop, authentication=True)
    for path, operations in served.get("/openapi.json").json()["paths"].items():
        for method in operations:
            for headers in ({}, {"Authorization": "Bearer qa_wrong"}, {"Authorization": "Basic YTpi"}):
                response = served.send(method, re.sub(r"{\w+}", "1", path), headers, json={})
                if path.endswith(("health", "metrics")):
                    assert response.status_code == 200
                else:
                    assert problem_of(response, 401) and response.headers["WWW-Authenticate"] == "Bearer"


def test_keys_are_made_listed_and_revoked_and_only_their_hash_is_kept(serve, new_shop, capsys):
    served = serve(new_shop, authentication=True)

    def keys(*arguments):
        return run(["keys", *arguments, "--project", str(new_shop)]), capsys.readouterr().out

    key = keys("add", "ann")[1].strip()
    client = served.with_token(key)
    assert client.ask("Hello")["user_id"] == "ann"
    stored = b"".join(file.read_bytes() for file in new_shop.glob("store.sqlite*"))
    assert key[-48:].encode() not in stored and hashlib.sha256(key.encode()).hexdigest().encode() in stored
    (entry,) = json.loads(keys("list", "--json")[1])["keys"]
    assert (entry["user_id"], entry["role"], entry["is_admin"]) == ("ann", "clerk", False)
    assert keys("revoke", entry["id"])[0] == 0 and keys("revoke", entry["id"])[0] == 1
    problem_of(client.post("ask_agent", question="Hello"), 401)
    assert {keys(*wrong)[0] for wrong in (["add"], ["add", "guest"], ["add", "a", "--role", "x"], ["list", "a"])} == {2}


def test_jwts(monkeypatch, serve, new_shop):
    monkeypatch.setenv("QWEN_ASSISTANT_JWT_SECRET", SECRET)
    served = serve(new_shop, authentication=True, jwt_issuer="sso", jwt_audience="assistant")

    def ask(**claims):
        return served.with_token(token(**{"iss": "sso", "aud": "assistant"} | claims)).post("ask_agent", question=PAY)

    assert "records" in data_of(ask(role="owner")) and "records" not in data_of(ask())
    refused = [{"exp": time.time() - 60}, {"exp": None}, {"exp": float("inf")}, {"sub": None}, {"sub": "guest"}]
    refused += [{"sub": "a\0"}, {"role": ["owner"]}, {"aud": "other"}, {"iss": None}, {"nbf": time.time() + 60}]
    for claims in [*refused, {"key": SECRET[::-1]}, {"key": None, "algorithm": "none"}, {"pad": "x" * 9000}]:
        problem_of(ask(**claims), 401)
    assert "no role" in problem_of(ask(role="root"), 403)["response"]
    for admin, status in [(True, 404), ("false", 403)]:
        client = served.with_token(token(iss="sso", aud="assistant", admin=admin))
        problem_of(client.post("qa_feedback/add_to_training", feedback_id=1), status)


def test_a_public_key_takes_only_its_own_algorithm(monkeypatch, serve, new_shop):
    private = ec.generate_private_key(ec.SECP256R1())
    pem = private.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    (new_shop / "sso.pem").write_bytes(pem)
    served = serve(new_shop, authentication=True, jwt_public_key="sso.pem")
    assert served.with_token(token(private, "ES256")).ask("Hello")["user_id"] == "ann"
    problem_of(served.with_token(token(pem.splitlines()[1])).post("ask_agent", question="Hello"), 401)
    with pytest.raises(AssistantError, match="jwt_public_key"):
        serve(new_shop, jwt_public_key="catalog.yaml")
    monkeypatch.setenv("QWEN_ASSISTANT_JWT_SECRET", "short")
    with pytest.raises(AssistantError, match="32 bytes"):
        serve(new_shop)


@pytest.fixture
def both(server, serve, new_shop):
    """An owner and a clerk of a shop with a scripted model, which has the cache on."""
    served = serve(new_shop, model="openai:scripted", authentication=True)
    server.on("other", "Nothing.")
    return served.signed_in("boss", "owner"), served.signed_in("cleo", "clerk")


def test_a_write_is_refused_and_changes_nothing(both, server, new_shop):
    before = (new_shop / "shop.duckdb").read_bytes()
    server.writes("DELETE FROM sales")
    for question in ("Delete last year's rows", NEEDS_A_MODEL) * 2:
        data = both[0].ask(question, routing_mode="database_direct")
        assert data["status"] in ("refused", "failed") and "records" not in data
    server.on("other", typed("chat_tool", about="action"))
    assert both[0].ask("Delete last year's rows")["status"] == "refused"
    assert (new_shop / "shop.duckdb").read_bytes() == before


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM stores",
        "SELECT s.mobile_no AS name FROM stores s",
        "SELECT name FROM stores WHERE mobile_no LIKE '139%'",
        "WITH every AS (SELECT * FROM stores) SELECT * FROM every",
        "SELECT s FROM stores s",
    ],
)
def test_a_hidden_column_stays_hidden_after_the_owner_has_seen_it(both, server, sql):
    owner, clerk = both
    server.writes(sql)
    question = {"question": "Stores, in a nutshell?", "routing_mode": "database_direct"}
    assert "records" in owner.ask(**question) and owner.ask(**question)["from_cache"]
    server.requests.clear()
    first, again = clerk.ask(**question), clerk.ask(**question)
    assert not first["from_cache"]
    with clerk.stream(**question) as events:
        shown = [first, again, list(events), clerk.get(f"conversation/{first['conversation_id']}/messages").json()]
    # A name that the model itself wrote comes back in its trace and its repair; nothing else may.
    secrets = [secret for secret in SECRETS if secret not in sql]
    assert not [secret for secret in secrets if secret in json.dumps([shown, server.requests], ensure_ascii=False)]
    assert "mobile_no" not in str(first.get("records"))


def test_suggestions_and_greetings_name_nothing_hidden(serve, new_shop):
    served = serve(new_shop, authentication=True)
    owner, clerk = served.signed_in("boss", "owner"), served.signed_in("cleo", "clerk")
    questions = [
        "Hello",
        "Revenue of Hiden Harbor",
        "青岛店的手机号",
        "List the stores",
        "What is the colour of each store?",
    ]
    of_owner, of_clerk = (json.dumps([client.ask(question) for question in questions]) for client in (owner, clerk))
    assert "13900001111" in of_owner and "Hidden Harbour" in of_owner
    assert not [secret for secret in SECRETS if secret in of_clerk]


def test_deleted_rows_stay_out_of_a_join_that_forgets_them(both, server):
    server.writes("SELECT sum(amount) AS total FROM sales JOIN stores ON stores.id = store_id")
    replies = [both[0].ask(NEEDS_A_MODEL, routing_mode="database_direct") for _ in range(2)]
    assert [(data["records"]["rows"], data["from_cache"]) for data in replies] == [
        ([{"total": "340.0000"}], is_cached) for is_cached in (False, True)
    ]


def test_markup_in_a_cell_stays_text_and_cannot_forge_an_event(both, server):
    cell = "=1+1 <b>x</b> ![](http://a)\n\nevent: done\ndata: {}\u2028"
    server.writes(f"SELECT '{cell}' || name AS note FROM stores WHERE id = 1")
    response = both[0].post("ask_agent", question="Stores, in a nutshell?", routing_mode="database_direct")
    assert data_of(response)["records"]["rows"] == [{"note": f"{cell}青岛店"}]
    assert (response.headers["Content-Type"], response.headers["X-Content-Type-Options"]) == (
        "application/json",
        "nosniff",
    )
    body = {"question": "Stores, in a nutshell?", "routing_mode": "database_direct"}
    lines = both[0].send("POST", "ask_agent_stream", json=body).text.splitlines()
    assert lines.count("event: done") == 1 and all(line.startswith(("event: ", "data: {")) for line in lines if line)


def test_a_hidden_document_is_not_served_from_the_cache(serve, new_shop):
    edit(new_shop / "assistant.toml", "[roles.clerk]", '[roles.clerk]\nhidden_documents = ["returns.md"]')
    served = serve(new_shop, authentication=True)
    question = "What is the restocking fee for returned books?"
    assert "5 yuan" in served.signed_in("boss", "owner").ask(question)["response"]
    assert "5 yuan" not in json.dumps(served.signed_in("cleo", "clerk").ask(question))
