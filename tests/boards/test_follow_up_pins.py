"""A pinned follow-up moves with the question that it followed, or says that it does not."""

from datetime import date

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.briefing.contents import briefing_for
from qwen_assistant.briefing.text import as_lines
from qwen_assistant.project.project import Project
from qwen_assistant.sql.approval.refusals import PeriodUnclear
from tests.support.boards import add_days

EARLIER = date(2026, 1, 14)


@pytest.fixture
def follow(folder):
    """Asks a question on EARLIER, then presses each label or else types it. Gives the arguments for pinning."""

    def follow(question, *steps):
        with QwenAssistant(Project(folder, "none", EARLIER)) as assistant:
            answers = [assistant.ask(question)]
            for step in steps:
                offers = {offer.label: offer.call.question for offer in answers[-1].follow_ups}
                answers.append(assistant.ask(offers.get(step, step), answers[0].conversation_id))
        *earlier, last = (answer.to_dict() for answer in answers)
        return {"answer": last, "asked_on": EARLIER, "earlier": [(own, EARLIER) for own in earlier]}

    return follow


def today_of(board):
    (pin,) = board.pins()
    result = board.run(pin)
    return pin.title, result.fixed_days, result.answers[0]


@pytest.mark.parametrize(
    ("steps", "title"),
    [
        (
            ("Revenue last week", "Against the week before", "Why?"),
            "Why did revenue change, last week against the period before?",
        ),
        (("上周的收入", "和前一周比", "为什么", "为什么？"), "上周的收入和前一期相比，为什么变了？"),
    ],
)
def test_why_moves_with_the_first_question(follow, open_board, steps, title):
    open_board(EARLIER).pin(**follow(*steps))
    *labels, answer = today_of(open_board())
    found = answer.evidence[0]
    assert (labels, found.start, found.figure("base").start) == ([title, ""], date(2026, 3, 23), date(2026, 3, 16))


def test_a_comparison_with_last_year_moves_both_periods_and_keeps_its_units(follow, open_board, folder):
    add_days(folder, "2024-12-01", "2025-02-28")
    open_board(EARLIER).pin(**follow("Revenue last month against a year earlier", "Why?"))
    found = today_of(board := open_board())[2].evidence[0]
    assert (found.start, found.figure("base").start) == (date(2026, 2, 1), date(2025, 2, 1))
    board.remove(board.pins()[0])

    pinning = follow("Revenue last month", "Against the month before")
    open_board(EARLIER).pin(**pinning)
    table = today_of(board)[2].evidence[0]
    assert sorted(table.periods) == [(date(2026, 1, 1), date(2026, 1, 31)), (date(2026, 2, 1), date(2026, 2, 28))]
    assert [own.unit for own in table.fields] == [own["unit"] for own in pinning["answer"]["evidence"][0]["fields"]]


def test_days_that_cannot_move_are_fixed_only_when_asked_and_are_labelled(follow, open_board):
    board, pinning = open_board(EARLIER), follow("Revenue yesterday", "Day by day")
    with pytest.raises(PeriodUnclear) as unclear:
        board.pin(**pinning)
    assert (unclear.value.fixed_days, board.pins()) == (((date(2025, 12, 31), date(2026, 1, 13)),), [])
    board.pin(**pinning, keeps_days=True)
    label = "Fixed days: 31 December 2025 to 13 January 2026. This pin does not move with the calendar."
    assert today_of(open_board())[1] == label and label in as_lines(briefing_for(open_board(), "day"))


def test_a_follow_up_of_named_days_keeps_them_and_is_labelled(follow, open_board):
    open_board(EARLIER).pin(**follow("Revenue in December 2025", "Against the month before", "Why?"))
    _, label, answer = today_of(open_board())
    assert label.startswith("Fixed days: 1 to 31 December 2025") and answer.evidence[0].start == date(2025, 12, 1)
