"""Who sees which pins, what a broken one says, and thresholds."""

from datetime import date
from decimal import Decimal

import pytest

from qwen_assistant.boards.staleness import stale_tables
from qwen_assistant.boards.thresholds import read_limit
from qwen_assistant.errors import NotAllowed, NotFound, UsageError
from qwen_assistant.store.pins import PinThreshold
from tests.support.boards import add_days, change_tables, pin
from tests.support.projects import SECRETS, edit

JOINED = "FROM sales JOIN stores ON stores.id = store_id WHERE day = '2026-03-30'"
BY_STORE = "Takings by store yesterday", f"SELECT name, sum(amount) AS revenue {JOINED} GROUP BY 1 ORDER BY 1"
NOT_FOR_A_CLERK = [
    ("What is the payroll?", "SELECT sum(pay) AS pay FROM payroll"),
    ("Each mobile_no", "SELECT mobile_no FROM stores"),
    ("Hidden Harbour yesterday", f"SELECT count(*) AS n {JOINED} AND name = 'Hidden Harbour'"),
    ("All but Hidden Harbour yesterday", f"SELECT count(*) AS n {JOINED} AND name <> 'Hidden Harbour'"),
]


def shown(board):
    results = ((own, board.run(own)) for own in board.pins())
    return {own.title: [*result.problems, *(a.to_json() for a in result.answers)] for own, result in results if result}


def test_an_owners_pins_are_the_roles_and_anyone_elses_are_private(open_board):
    owner, bob, eve = open_board(), open_board(user="bob", is_admin=False), open_board(user="eve", is_admin=False)
    everyones = pin(owner, "Revenue last month")
    own = pin(bob, "Revenue last week")
    assert (owner.pins(), bob.pins(), eve.pins()) == ([everyones], [everyones, own], [everyones])
    assert (open_board(role="clerk", user="bob").pins(), open_board(user=None).pins()) == ([], [everyones])
    for board, other in ((bob, everyones), (eve, own), (owner, own)):
        with pytest.raises(NotFound):
            board.remove(other)
    with pytest.raises(NotAllowed):
        bob.set_threshold(own, PinThreshold(0, "above", Decimal(1)))
    bob.run(everyones)
    record = owner.project.storage.open().audit.latest(1)[0]
    assert (record.user_id, record.question) == ("bob", everyones.title)


def test_a_shared_pin_runs_in_the_viewers_role_and_nothing_hidden_shows(open_board):
    owner, clerk = open_board(), open_board(role="clerk")
    owner.share(pin(owner, *BY_STORE), [clerk.project])
    for question, sql in NOT_FOR_A_CLERK:
        hidden = pin(owner, question, sql)
        with pytest.raises(UsageError, match="The role clerk gets no figures"):
            owner.share(hidden, [clerk.project])
        # As if the role had been narrowed after it was shared.
        owner.project.storage.open().pins.share(hidden.board, hidden.id, ["clerk"])
    with pytest.raises(UsageError, match="The role clerk gets no figures"):
        owner.share(
            pin(owner, "Rows of Hidden Harbour", "SELECT count(*) AS n FROM sales WHERE store_id = 4"), [clerk.project]
        )
    assert "Hidden Harbour" in str(shown(owner)[BY_STORE[0]])
    seen = shown(clerk)
    assert list(seen) == [BY_STORE[0]] and "青岛店" in str(seen)
    assert [secret for secret in SECRETS if secret in str(seen)] == []


def test_a_pin_follows_the_data_and_a_broken_one_says_why_while_the_rest_show(open_board, folder):
    board = open_board()
    pay, total = pin(board, *NOT_FOR_A_CLERK[0]), pin(board, "Revenue this month")
    before = board.run(total).answers[0].evidence[0].rows[0][0]
    change_tables(folder, "INSERT INTO sales VALUES ('2026-03-30', 1, 5, NULL); DROP TABLE payroll")
    edit(folder / "catalog.yaml", "  payroll: {names: [工资]}\n", "")
    broken = board.run(pay)
    assert (broken.answers, "there is no table “payroll”" in broken.problems[0]) == ([], True)
    (told,) = open_board(user="bob", is_admin=False, language="zh").run(pay).problems
    assert "已无法运行" in told and "payroll" not in told
    assert board.run(total).answers[0].evidence[0].rows == [(before + 5,)]


def test_a_period_beyond_the_data_is_said_to_be_so_and_is_not_zero(open_board):
    pinned = pin(open_board(), "Rows yesterday", f"SELECT count(*) AS n {JOINED}")
    result = open_board(date(2026, 4, 9)).run(pinned)
    assert (result.answers, "30 March 2026" in result.problems[0]) == ([], True)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_an_empty_board_starts_from_the_catalog(open_board, language):
    board = open_board(role="clerk", language=language)
    starters = board.starters()
    for question in starters:
        board.pin_starter(question)
    assert len(starters) >= 3 and [own.title for own in board.pins()] == starters
    assert all(board.run(own).answers for own in board.pins())


def test_a_threshold_names_the_rows_past_it_and_its_key_changes_only_with_them_or_the_period(open_board, folder):
    board = open_board()

    def crossing(direction, limit, on=board):
        board.set_threshold(board.pins()[0], PinThreshold(1, direction, Decimal(limit)))
        return on.run(on.pins()[0]).crossing

    pin(board, *BY_STORE)
    assert (crossing("above", 500), crossing("below", 50)) == (None, None)
    first = crossing("below", 250)
    assert [line.split(":")[0] for line in first.lines[1:3]] == ["青岛店", "青州店"] and len(first.lines) == 4
    change_tables(folder, "UPDATE sales SET amount = amount + 1")
    assert crossing("below", 250).key == first.key
    change_tables(folder, "UPDATE sales SET amount = 7 WHERE store_id = 3")
    assert crossing("below", 250).key != first.key
    add_days(folder, "2026-03-31", "2026-03-31")
    assert crossing("below", 250, open_board(date(2026, 4, 1))).key.startswith("2026-03-31")


def test_a_figure_that_lacks_days_is_never_below_its_threshold(open_board, folder):
    board, low = open_board(), PinThreshold(0, "below", Decimal(10**6))
    with pytest.raises(UsageError, match="not over"):
        board.set_threshold(pin(board, "Revenue this month"), low)
    board.set_threshold(pin(board, "Revenue last week"), low)
    later = open_board(date(2026, 4, 7))
    result = later.run(later.pins()[1])
    assert (len(result.answers), result.crossing) == (1, None)
    add_days(folder, "2026-03-31", "2026-04-05")
    assert later.run(later.pins()[1]).crossing


@pytest.mark.parametrize(
    ("kept", "fresh_until"),
    [("TRUE", "2026-03-30"), ("isodow(day) < 6 AND day < '2026-03-28'", "2026-03-29"), ("day(day) = 1", "2026-04-29")],
)
def test_a_tables_usual_pause_is_not_staleness(open_board, folder, kept, fresh_until):
    change_tables(folder, f"DELETE FROM sales WHERE NOT ({kept})")
    database, day = open_board().project.database, date.fromisoformat(fresh_until)
    assert stale_tables(database, database.catalog.tables, day) == {}
    assert list(stale_tables(database, database.catalog.tables, date.fromordinal(day.toordinal() + 1))) == ["sales"]


def test_a_limit_is_a_plain_number():
    assert list(map(read_limit, [" 12,000.5 ", "-3", "１２"])) == [Decimal("12000.5"), -3, 12]
    for text in ("1,5", "ten", "NaN", "inf", "1e999"):
        with pytest.raises(UsageError, match="must be a number"):
            read_limit(text)
