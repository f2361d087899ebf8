"""A short export, whose dates could be read either way, after others."""

from datetime import date

import pytest

from tests.support.orders import command, rows, write

DAY_FIRST, MONTH_FIRST, UNCLEAR = "25/10/2026", "11/26/2026", "01/12/2026"


def take(number, day, *flags, title=""):
    file = write(f"sales_2026-{number:02}.csv", [f"{number}01,{day},5"], f"{title}order_id,day,amount")
    return command("import", file, *flags)


def last_day():
    return rows('SELECT day FROM "sales_2026-01" ORDER BY order_id')[-1][0]


@pytest.mark.parametrize("title", ["", "Sales report\n\n"])
@pytest.mark.parametrize("flags", [["--update"], ["--append", "--table", "sales_2026-01"]])
@pytest.mark.parametrize(("first", "read"), [(DAY_FIRST, date(2026, 12, 1)), (MONTH_FIRST, date(2026, 1, 12))])
def test_it_takes_the_order_of_the_earlier_files_and_says_so(capsys, first, read, flags, title):
    assert take(1, first, title=title) == take(2, "2026-11-30", *flags) == take(3, UNCLEAR, *flags, title=title) == 0
    assert last_day() == read
    assert "first, as in the table's earlier files" in capsys.readouterr().err


@pytest.mark.parametrize("earlier", [["2026-10-25"], ["25 Oct 2026"], ["10/10/2026"], [DAY_FIRST, MONTH_FIRST]])
def test_it_is_refused_where_they_proved_no_order_or_both(capsys, earlier):
    for number, day in enumerate(earlier, 1):
        assert take(number, day, "--update") == 0
    assert take(9, UNCLEAR, "--update") == 1
    assert "--date-order" in capsys.readouterr().err


def test_an_order_that_is_given_comes_first():
    assert take(1, DAY_FIRST) == take(2, UNCLEAR, "--update", "--date-order", "mdy") == 0
    assert last_day() == date(2026, 1, 12)


def test_a_replacement_settles_the_order_anew():
    assert take(1, DAY_FIRST) == 0
    assert take(1, UNCLEAR, "--replace") == 1
    assert take(1, MONTH_FIRST, "--replace") == take(2, UNCLEAR, "--update") == 0
    assert last_day() == date(2026, 1, 12)
