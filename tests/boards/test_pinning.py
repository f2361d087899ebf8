"""A pin keeps its question's relative period, and gives what asking afresh would."""

import random
from datetime import date, timedelta

import pytest

from qwen_assistant.answer import PreparedToolCall
from qwen_assistant.boards.running import answer_to, call_on
from qwen_assistant.errors import UsageError
from qwen_assistant.language.periods import find_periods
from qwen_assistant.sql.approval.refusals import PeriodUnclear
from tests.support.boards import answered, pin

EARLIER = date(2026, 1, 14)
BY_STORE = (
    "SELECT name, sum(amount) AS revenue FROM sales JOIN stores ON stores.id = store_id "
    "WHERE day BETWEEN '{}' AND '{}' GROUP BY name ORDER BY name"
)


def rows_of(board, pinned):
    result = board.run(pinned)
    assert result.problems == []
    return [answer.evidence[0].rows for answer in result.answers]


def test_a_models_query_gives_on_any_day_what_it_would_have_written_then(open_board):
    board, chance = open_board(EARLIER), random.Random(4)
    for words in ("last month", "yesterday", "上周", "最近7天", "this month"):
        question = f"Takings of each store, {words}"
        (then,) = find_periods(words, EARLIER)
        (call,) = pin(board, question, BY_STORE.format(then.start, then.end)).calls
        for day in (EARLIER + timedelta(chance.randrange(76)) for _ in range(2)):
            (now,) = find_periods(words, day)
            again = answer_to(call_on(day, call, board.project), board.project).to_dict()["evidence"][0]
            afresh = answered(board.project, question, BY_STORE.format(now.start, now.end))["evidence"][0]
            assert (again["rows"], again["reading"]) == (afresh["rows"], afresh["reading"])
            assert again["periods"] == [{"start": str(now.start), "end": str(now.end)}]


def test_verified_and_planned_answers_move_and_a_named_year_does_not(open_board):
    earlier, later = open_board(EARLIER), open_board()
    for question in (
        "What was the revenue last month?",
        "上周每天的收入",
        "上个月收入环比",
        "Revenue in December 2025",
    ):
        pinned = pin(earlier, question)
        ((again,), afresh) = later.run(pinned).answers, answered(later.project, question)
        assert (again.to_dict()["evidence"][0]["rows"], again.usage.model_calls) == (afresh["evidence"][0]["rows"], 0)
        assert again.evidence[0].method == afresh["evidence"][0]["method"]
        assert (rows_of(earlier, pinned) == [again.evidence[0].rows]) == ("2025" in question)


def test_a_period_that_the_sql_may_not_follow_is_kept_only_as_its_days(open_board):
    board = open_board(EARLIER)
    sql = "SELECT sum(amount) FROM sales WHERE day BETWEEN '2025-12-01' AND '2025-12-31' AND day <> '2025-12-25'"
    answer = answered(board.project, "Takings last month, bar the holiday", sql)
    with pytest.raises(PeriodUnclear, match="2025-12-25") as unclear:
        board.pin(answer, EARLIER)
    assert (unclear.value.fixed_days, board.pins()) == (((date(2025, 12, 1), date(2025, 12, 31)),), [])
    board.pin(answer, EARLIER, keeps_days=True)
    (pinned,) = board.pins()
    assert pinned.title == "Takings 2025-12-01~2025-12-31, bar the holiday"
    assert rows_of(open_board(), pinned) == rows_of(board, pinned)


def test_days_that_the_question_does_not_name_are_not_fixed_unasked(open_board):
    board = open_board()
    answer = answered(board.project, "And each store?", BY_STORE.format("2026-03-02", "2026-03-08"))
    with pytest.raises(PeriodUnclear, match="cannot be read from the question"):
        board.pin(answer, board.project.today)
    board.pin(answer, board.project.today, keeps_days=True)
    assert [own.title for own in board.pins()] == ["And each store? 2026-03-02~2026-03-08"]


def test_a_follow_up_takes_its_own_period_and_not_the_one_before(open_board):
    sql = BY_STORE.format("2026-01-05", "2026-01-11")
    pinned = pin(open_board(EARLIER), "Takings of each store last month → And last week?", sql)
    (answer,) = open_board().run(pinned).answers
    assert answer.evidence[0].periods == [(date(2026, 3, 23), date(2026, 3, 29))]


def test_a_models_forecast_keeps_its_filter_and_looks_ahead_from_each_day(open_board):
    board = open_board(date(2026, 3, 18))
    arguments = {
        "measure": "sales.amount",
        "where": {"stores.name": ["青州店"]},
        "start": "2026-03-23",
        "end": "2026-03-29",
    }
    answer = answer_to(
        PreparedToolCall("forecast_tool", "Outlook for the second shop next week", arguments), board.project
    )
    board.pin(answer.to_dict(), board.project.today)
    (again,) = open_board().run(board.pins()[0]).answers
    assert (again.evidence[0].days[0].date, "青州店" in again.text) == (date(2026, 4, 6), True)


@pytest.mark.parametrize(
    ("question", "days", "moved"),
    [
        ("Why did revenue drop last week?", ("2026-03-09", "2026-03-15"), (date(2026, 3, 23), date(2026, 3, 16))),
        (
            "Why did revenue drop from 9 to 15 March 2026?",
            ("2026-03-09", "2026-03-15"),
            (date(2026, 3, 9), date(2026, 3, 2)),
        ),
        ("Why did revenue drop?", (), (date(2026, 3, 24), date(2026, 3, 17))),
    ],
)
def test_an_analysis_moves_with_its_words(open_board, question, days, moved):
    board = open_board(date(2026, 3, 18))
    arguments = {"kind": "change", "measure": "sales.amount", **dict(zip(("start", "end"), days, strict=False))}
    board.pin(
        answer_to(PreparedToolCall("analysis_tool", question, arguments), board.project).to_dict(), board.project.today
    )
    (again,) = open_board().run(board.pins()[0]).answers
    assert (again.evidence[0].start, again.evidence[0].figure("base").start) == moved


def test_a_pin_keeps_its_chart(open_board):
    board = open_board()
    answer = answered(board.project, "Takings last month", BY_STORE.format("2026-02-01", "2026-02-28"))
    answer["evidence"][0]["chart"] = "pie"
    board.pin(answer, board.project.today)
    assert board.run(board.pins()[0]).answers[0].evidence[0].chart == "pie"


def test_what_has_no_figures_is_not_pinned(open_board):
    board = open_board()
    for answer in (answered(board.project, "Revenue in 1999"), {"question": "Hi", "evidence": [{"tool": "rag_tool"}]}):
        with pytest.raises(UsageError, match="no figures"):
            board.pin(answer, board.project.today)
