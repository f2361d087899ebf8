"""Thumbs, and the verified queries that an administrator makes of them."""

import json
from datetime import date

import pytest

from qwen_assistant import QwenAssistant
from tests.support.projects import NEEDS_A_MODEL, TODAY, edit
from tests.support.serving import data_of, problem_of

TOTAL = "SELECT sum(amount) AS total FROM sales"
FEBRUARY = f"{TOTAL} WHERE day BETWEEN '2026-02-01' AND '2026-02-28'"
TAKINGS = "What was the haul last month?"


@pytest.fixture
def served(serve, new_shop):
    served = serve(new_shop, authentication=True)
    served.admin, served.clerk = served.signed_in("root", "owner", is_admin=True), served.signed_in("cleo", "clerk")
    return served


def thumb(client, question=NEEDS_A_MODEL, sql=TOTAL, is_thumb_up=True, **more):
    return data_of(client.post("qa_feedback/add", question=question, sql=sql, is_thumb_up=is_thumb_up, **more))[
        "feedback_id"
    ]


def approve(client, number, **correction):
    return client.post("qa_feedback/add_to_training", feedback_ids=[number], **correction)


def figure(client, question):
    data = client.ask(question)
    return float(data["records"]["rows"][0]["total"]) if "records" in data else None


def test_each_sees_their_own_feedback_and_an_administrator_all(served):
    numbers = [
        thumb(served.clerk, user_id="root"),
        thumb(served.clerk, sql=None, is_thumb_up=False),
        thumb(served.admin),
    ]

    def listed(client, **query):
        return [record["id"] for record in data_of(client.post("qa_feedback/query", **query))["records"]]

    assert listed(served.clerk, user_id="root") == listed(served.admin, user_id="cleo") == numbers[1::-1]
    assert listed(served.admin, is_thumb_up=False) == [numbers[1]]
    data_of(approve(served.admin, numbers[0]))
    assert listed(served.admin, is_in_training_data=False) == numbers[:0:-1]
    page = data_of(served.admin.post("qa_feedback/query", page=2, page_size=2))
    assert page["pagination"] == {"page": 2, "page_size": 2, "total": 3, "total_pages": 2}
    expected = {"question": NEEDS_A_MODEL, "sql": TOTAL, "is_thumb_up": True, "user_id": "cleo", "role": "clerk"}
    assert page["records"][0].items() >= (expected | {"is_in_training_data": True}).items()
    assert (
        problem_of(served.clerk.post("qa_feedback/add", question="a"), 400)["error_type"] == "missing_required_params"
    )


def test_only_an_administrators_approval_changes_an_answer_and_it_can_be_withdrawn(served, new_shop):
    number = thumb(served.clerk)
    problem_of(approve(served.clerk, number), 403)
    assert figure(served.clerk, NEEDS_A_MODEL) is None
    assert data_of(approve(served.admin, number))["verified"] == [
        {"feedback_id": number, "question": NEEDS_A_MODEL, "sql": TOTAL}
    ]
    assert figure(served.clerk, NEEDS_A_MODEL) == figure(served.admin, NEEDS_A_MODEL) == 370
    with QwenAssistant.open(new_shop, "none", TODAY) as local:
        assert local.ask(NEEDS_A_MODEL).evidence[0].method == "verified"
    data_of(approve(served.admin, number, sql=f"{TOTAL} WHERE amount > 100"))
    assert figure(served.clerk, NEEDS_A_MODEL) == 120
    problem_of(served.clerk.post("qa_feedback/remove_from_training", feedback_id=number), 403)
    assert data_of(served.admin.post("qa_feedback/remove_from_training", feedback_ids=[number, 99])) == {
        "feedback_ids": [number]
    }
    assert figure(served.clerk, NEEDS_A_MODEL) is None


def test_with_authentication_off_it_still_takes_an_administrators_key(serve, new_shop):
    served = serve(new_shop)
    number = thumb(served, user_id="ann")
    thumb(served)
    assert [len(data_of(served.post("qa_feedback/query", user_id=user))["records"]) for user in ("ann", None)] == [1, 0]
    for client in (served, served.signed_in("boss", "owner"), served.with_token("qa_wrong")):
        problem_of(approve(client, number), 403)
    data_of(approve(served.signed_in("root", "owner", is_admin=True), number))
    assert figure(served, NEEDS_A_MODEL) == 370


@pytest.mark.parametrize(
    ("question", "sql", "correction", "in_april"),
    [
        (TAKINGS, FEBRUARY, {}, 150),
        ("上个月的彩头", FEBRUARY, {}, 150),
        (TAKINGS, FEBRUARY, {"fixed_days": True}, None),
        (
            TAKINGS,
            f"{TOTAL} WHERE date_trunc('month', day) = date_trunc('month', current_date) - INTERVAL 1 MONTH",
            {},
            150,
        ),
        (
            TAKINGS,
            FEBRUARY,
            {"question": "What was the haul {period}?", "sql": f"{TOTAL} WHERE day BETWEEN $start AND $end"},
            150,
        ),
    ],
)
def test_last_months_figure_is_never_given_for_a_later_month(served, question, sql, correction, in_april):
    data_of(approve(served.admin, thumb(served.clerk, question, sql), **correction))
    assert figure(served.clerk, question) == 120
    served.service.project.clock.fixed_today = date(2026, 4, 1)
    assert figure(served.clerk, question) == in_april
    if in_april is None:
        assert figure(served.clerk, question.replace("last month", "in February").replace("上个月", "2月")) == 120


@pytest.mark.parametrize(
    ("feedback", "cause"),
    [
        ({"is_thumb_up": False}, "thumb down"),
        ({"sql": None}, "no SQL"),
        ({"sql": "DELETE FROM sales"}, "Only reading"),
        ({"sql": "SELECT 42"}, "no table"),
        ({"sql": "SELECT nothing FROM sales"}, "does not run"),
        ({"sql": "SELECT mobile_no FROM stores"}, "does not run"),
        ({"question": "Haul of {name}"}, "slots"),
        ({"question": "那上个月呢", "sql": FEBRUARY}, "stands alone"),
        ({"question": "last month", "sql": FEBRUARY}, "stands alone"),
        ({"question": "What is their haul?"}, "stands alone"),
        ({"question": "Overdue haul", "sql": f"{TOTAL} WHERE day < DATE '2026-03-31'"}, "stale"),
        ({"question": "Haul this year", "sql": f"{TOTAL} WHERE day BETWEEN '2026-01-01' AND '2026-03-30'"}, "stale"),
    ],
)
def test_what_cannot_be_relied_on_is_refused_and_nothing_is_approved(served, feedback, cause):
    numbers = [thumb(served.clerk), thumb(served.clerk, **feedback)]
    refusal = problem_of(served.admin.post("qa_feedback/add_to_training", feedback_ids=numbers), 400)["response"]
    assert cause in refusal and f"Feedback {numbers[1]}" in refusal
    assert figure(served.clerk, NEEDS_A_MODEL) is None


def test_an_approved_query_keeps_to_each_roles_view(server, serve, new_shop):
    served = serve(new_shop, model="openai:scripted", authentication=True)
    admin, clerk = served.signed_in("root", "owner", is_admin=True), served.signed_in("cleo", "clerk")
    queries = {
        "Wage bill?": "SELECT sum(pay) AS total FROM payroll",
        "Outlet tally?": "SELECT count(*) AS total FROM stores",
        "Revenue rumours at Hidden Harbour?": f"{TOTAL} JOIN stores s ON s.id = store_id WHERE name = 'Hidden Harbour'",
    }
    for question, sql in queries.items():
        data_of(approve(admin, thumb(admin, question, sql)))
    server.on("other", "Nothing.")
    server.writes("CANNOT: not held.")
    assert (figure(admin, "Outlet tally?"), figure(clerk, "Outlet tally?")) == (4, 3)
    server.requests.clear()
    near_miss = "Revenue rumours?"
    shown = [clerk.ask(question, routing_mode="database_direct") for question in ("Wage bill?", near_miss)]
    assert not any(word in json.dumps([shown, clerk.ask("Hello"), server.requests]) for word in ("Harbour", "payroll"))
    admin.ask(near_miss, routing_mode="database_direct")
    assert "rumours at Hidden Harbour" in str(server.sent("write")[-1])


def test_an_approved_query_whose_table_has_gone_stops_no_other_question(served, new_shop):
    data_of(approve(served.admin, thumb(served.admin, "Wage bill?", "SELECT sum(pay) AS total FROM payroll")))
    edit(new_shop / "catalog.yaml", "  payroll: {names: [工资]}\n", "")
    assert figure(served.admin, "Wage bill?") is None
    assert served.admin.ask("What was the revenue last month?")["status"] == "answered"
