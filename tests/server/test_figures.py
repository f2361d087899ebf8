"""Figures over HTTP, and the rows behind them."""

from qwen_assistant.store.owner import UserInRole
from tests.support.figures import keep, shop_answer
from tests.support.projects import SECRETS
from tests.support.serving import data_of, problem_of


def test_a_stored_figure_lists_its_rows_for_its_own_user_and_is_audited(serve, new_shop, clerk):
    served, answer = serve(new_shop, authentication=True), shop_answer(clerk)
    cleo, route = served.signed_in("cleo", "clerk"), f"conversation/{answer.conversation_id}"
    keep(served.service.store, UserInRole("cleo", "clerk"), answer)
    assert data_of(cleo.get(f"{route}/messages"))["messages"][1]["metadata"]["figures"] == answer.to_dict()["figures"]

    found = data_of(cleo.get(f"{route}/figures/2/rows", limit=3, message=1))
    assert [float(row[0]) for row in found["rows"]] == [120, 100, 70]
    assert (found["total_rows"], found["is_limited"], found["matches"]) == (4, True, True)
    assert not any(secret in str(found) for secret in SECRETS)
    record = served.service.store.audit.latest(1)[0]
    assert (record.user_id, record.role, record.sql, record.outcome) == ("cleo", "clerk", found["sql"], "ran")

    assert "Only a sum" in problem_of(cleo.get(f"{route}/figures/1/rows"), 400)["response"]
    problem_of(cleo.get(f"{route}/figures/9/rows"), 400)
    problem_of(cleo.get(f"{route}/figures/0/rows", message=0), 404)
    problem_of(served.signed_in("root", "owner", is_admin=True).get(f"{route}/figures/0/rows"), 404)


def test_a_reply_its_cached_copy_and_its_stream_have_the_same_figures(serve, new_shop):
    served, question = serve(new_shop), "What was the revenue last month?"
    first, again = served.ask(question), served.ask(question)
    with served.stream(question) as events:
        *_, (_, done) = events
    assert again["from_cache"]
    assert first["figures"] == again["figures"] == done["data"]["figures"] == done["answer"]["figures"]
    assert [first["response"][figure["start"] : figure["end"]] for figure in first["figures"]] == ["120"]
