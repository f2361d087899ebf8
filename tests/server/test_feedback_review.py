"""What an administrator is shown of a thumb, and is asked about its period."""

from contextlib import closing
from datetime import date

import pytest

from qwen_assistant.errors import QueryRefused
from qwen_assistant.project.project import Project
from qwen_assistant.service import thumbs
from qwen_assistant.service.service import AssistantService
from qwen_assistant.sql.approval.refusals import refusal_of
from qwen_assistant.store.feedback import MAX_COMMENT_CHARACTERS, MAX_REPLY_CHARACTERS, QueryApproval
from qwen_assistant.store.owner import UserInRole
from tests.server.test_feedback import FEBRUARY, TAKINGS, approve, figure, thumb
from tests.support.projects import TODAY
from tests.support.serving import data_of, problem_of


@pytest.fixture
def served(serve, new_shop):
    served = serve(new_shop, authentication=True)
    served.admin, served.clerk = served.signed_in("root", "owner", is_admin=True), served.signed_in("cleo", "clerk")
    return served


def test_an_unclear_period_is_a_400_with_both_ways_to_answer_and_a_stored_approval_stays(served):
    number = thumb(served.clerk, TAKINGS, f"{FEBRUARY} AND day <> '2026-02-14'")
    refusal = problem_of(approve(served.admin, number), 400)["response"]
    for part in (f"Feedback {number}", "2026-02-14", "`fixed_days`", "2026-02-01 to 2026-02-28", "{period}"):
        assert part in refusal
    assert figure(served.clerk, TAKINGS) is None
    (kept,) = data_of(approve(served.admin, number, fixed_days=True))["verified"]
    assert kept["question"] == "What was the haul 2026-02-01~2026-02-28?"
    old = QueryApproval("What was the loot 2026-02-01~2026-02-28?", FEBRUARY)
    served.service.store.feedback.approve({thumb(served.clerk, "What was the loot last month?", FEBRUARY): old}, "root")
    served.service.project.clock.fixed_today = date(2026, 4, 1)
    for word in ("haul", "loot"):
        figures = [figure(served.clerk, f"What was the {word} {when}?") for when in ("last month", "in February")]
        assert figures == [None, 120]


def test_a_reply_and_a_comment_come_back_only_to_those_who_may_see_their_figures(served):
    def read(client):
        return [(own["reply"], own["comment"]) for own in data_of(client.post("qa_feedback/query"))["records"]]

    said = {"reply": "The pay is 987654.", "comment": "不对 <b>"}
    thumb(served.clerk, reply="It was 120.")
    thumb(served.admin, is_thumb_up=False, **said)
    assert read(served.admin) == [tuple(said.values()), ("It was 120.", None)]
    assert read(served.clerk) == [("It was 120.", None)]
    assert read(served.signed_in("root", "clerk")) == []
    assert read(served.signed_in("deputy", "clerk", is_admin=True)) == [(None, None), ("It was 120.", None)]
    for name, limit in {"reply": MAX_REPLY_CHARACTERS, "comment": MAX_COMMENT_CHARACTERS}.items():
        thumb(served.clerk, **{name: "字" * limit})
        refused = served.clerk.post("qa_feedback/add", question="a", is_thumb_up=False, **{name: "x" * (limit + 1)})
        assert f"{name}: String should have at most {limit}" in problem_of(refused, 400)["response"]


def test_a_thumb_down_keeps_every_query_and_a_long_reply_is_cut(new_shop):
    evidence = [{"tool": "sql_tool", "sql": f"SELECT {number}"} for number in (1, 2)]
    answer = {"text": "x" * (MAX_REPLY_CHARACTERS + 1), "status": "answered", "evidence": evidence}
    rated = thumbs.RatedAnswer.of(UserInRole("cat", "clerk"), TODAY, "Both?", answer)
    with closing(AssistantService(Project(new_shop, "none", TODAY))) as service:
        thumbs.give(service, rated, False)
        thumbs.comment_on(service, rated, " Too low ")
        (kept,), _ = service.store.feedback.find(limit=9)
        assert (kept.sql, len(kept.reply), kept.comment) == ("SELECT 1;\n\nSELECT 2", MAX_REPLY_CHARACTERS, "Too low")
        thumbs.give(service, rated, True)
        (kept,), _ = service.store.feedback.find(limit=9)
        assert (kept.sql, kept.comment, thumbs.given(service, rated)) == (None, None, True)


def test_a_cause_holds_no_terminal_codes():
    refusal = refusal_of(QueryRefused("The query is not valid: Expecting ). sum(\x1b[4m(\x1b[0m"))
    assert all("sum((" in refusal.cause(language) for language in ("zh", "en"))
