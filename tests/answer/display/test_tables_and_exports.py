import csv
import io
import json
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import openpyxl
import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from qwen_assistant.agent.readers import suggested_questions
from qwen_assistant.answer import ResultColumn, TableEvidence
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.charts import charts_for, has_large_figures
from qwen_assistant.answer.display.exports import as_csv, as_excel
from qwen_assistant.answer.display.sheets import sheet_of
from qwen_assistant.errors import UsageError
from tests.support.figures import answer_of

DAYS = [date(2026, 1, day) for day in range(1, 7)]
quick = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


def table(names, rows, total=None):
    """A name that ends in # is a measure's."""
    fields = [ResultColumn(name.rstrip("#"), None, name.endswith("#")) for name in names.split()]
    return TableEvidence(sql="SELECT 1", method="generated", fields=fields, rows=rows, total_rows=total or len(rows))


def stored(evidence):
    return sheet_of(json.loads(json.dumps(evidence.to_dict())), "en")


def answer_with(evidence):
    return answer_of("<i>reply</i>", [evidence], question="q")


@pytest.mark.parametrize(
    ("evidence", "kind"),
    [
        (table("fee#", [(5,)]), "figure"),
        (table("day fee#", [(day, n) for n, day in enumerate(DAYS)]), "line"),
        (table("month fee#", [(f"2026-0{n}", n) for n in range(1, 6)]), "line"),
        (table("year fee#", [(2020 + n, n) for n in range(5)]), "line"),
        (table("shop day fee#", [(shop, day, 1) for shop in "ab" for day in DAYS]), "line"),
        (table("day fee#", [(DAYS[n], 9 - n) for n in (3, 0, 4, 1, 2)]), "bar"),
        (table("day fee#", [(day, 1) for day in DAYS], total=2000), None),
        (table("shop day fee#", [(f"s{n}", day, 1) for n in range(11) for day in DAYS]), None),
        (table("day fee#", [(None, 1), *((day, 1) for day in DAYS)]), "bar"),
        (table("shop fee#", [("a", 2), ("b", -1), ("c", None)]), "bar"),
        (table("shop town", [("a", "x"), ("b", "y")]), None),
        (table("shop fee#", [("a", None), ("b", None)]), None),
        (table("shop fee#", []), None),
    ],
)
def test_the_chart_follows_the_shape(evidence, kind):
    sheet = stored(evidence)
    chart = next(iter(charts_for(sheet, "en")), None)
    assert ("figure" if has_large_figures(sheet) else chart and chart.kind) == kind


def points(evidence):
    (chart,) = charts_for(stored(evidence), "en")
    return chart.spec["data"]["values"]


def test_bars_hide_no_row_and_invent_no_zero():
    values = points(table("shop fee#", [("a", 2), ("a", 3), ("b", None)]))
    assert [(point["x"], point["y"]) for point in values] == [("1. a", 2), ("2. a", 3), ("3. b", None)]
    ranked, mixed = (table("shop fee#", [(f"s{n}", n * step % 31) for n in range(30)]) for step in (1, 7))
    assert charts_for(stored(ranked), "en")[0].caption == "fee, the first 20 rows"
    assert [point["y"] for point in points(mixed)] == sorted((row[1] for row in mixed.rows), reverse=True)[:20]


def test_long_names_keep_what_tells_them_apart():
    names = [f"上海浦东国际机场二号航站楼出发层{n}号馆" for n in "一二"]
    assert [point["x"][-3:] for point in points(table("shop fee#", [(name, 1) for name in names]))] == [
        "一号馆",
        "二号馆",
    ]
    assert len(charts_for(stored(table("shop fee# cars#", [(name, 1, 2) for name in names])), "en")) == 2


@pytest.mark.parametrize(
    ("times", "gaps"),
    [
        ([DAYS[n] for n in (0, 1, 4, 5)], ["2026-01-03"]),
        (["2025-11", "2025-12", "2026-01", "2026-04"], ["2026-02-01"]),
        ([date(2025, month, 1) for month in (1, 4, 7, 10)], []),
        ([DAYS[0] + timedelta(weeks=n) for n in (0, 1, 2, 4)], ["2026-01-22"]),
        ([2020, 2021, 2024, 2025], ["2022"]),
        ([202511, 202512, 202601, 202602], []),
    ],
)
def test_a_line_breaks_where_a_period_is_missing(times, gaps):
    values = points(table("month fee#", [(time, 1) for time in times]))
    assert [point["x"][:10] for point in values if point["y"] is None] == gaps


def test_a_line_breaks_where_only_its_own_series_lacks_a_period():
    rows = [(shop, day, 1) for shop in "ab" for day in DAYS if (shop, day) != ("b", DAYS[2])]
    assert [(p["series"], p["x"][:10]) for p in points(table("shop day fee#", rows)) if p["y"] is None] == [
        ("b", "2026-01-03")
    ]


def test_a_stored_answer_keeps_its_types_and_every_digit():
    moment = datetime(2026, 1, 2, 3, 4, tzinfo=timezone(timedelta(hours=8)))
    rows = [("007", 2**63 - 1, Decimal("12345678901234567.8900"), DAYS[0], moment, "2026-01-01")]
    sheet = stored(table("code id fee# day at text", rows))
    assert sheet.rows == rows
    shown = ["007", "9223372036854775807", "12,345,678,901,234,567.89", "2026-01-01", "2026-01-02 03:04:00"]
    assert [sheet.shown(n, "en")[0] for n in range(5)] == shown


@quick
@given(st.lists(st.decimals(-(10**15), 10**15, places=6) | st.decimals(-1, 1, places=9), min_size=1, max_size=4))
def test_a_shown_figure_is_its_cell_rounded(numbers):
    shown = stored(table("fee#", [(number,) for number in numbers])).shown(0, "en")
    for number, text in zip(numbers, shown, strict=True):
        figure = Decimal(text.replace(",", ""))
        assert abs(figure - number) <= Decimal("0.005") and (figure == 0) == (number == 0)


@quick
@given(st.text("<>&\"'=+-@/![]() \tab中", min_size=1, max_size=12))
def test_text_stays_text_on_a_page_and_in_a_csv_file(text):
    page = BeautifulSoup(markup.table(stored(table("name", [(f"x{text}",)])), "en"), "lxml")
    assert list(page.td.children) == [f"x{text}"]
    ((heading,), (cell,)) = csv.reader(io.StringIO(as_csv([text], [(text,)]).decode("utf-8-sig")))
    assert heading == cell and cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))


def test_excel_gets_numbers_and_dates_as_such_and_rounds_none():
    row = ("=1+1", "007", Decimal("-12.50"), 1234567890123456789, DAYS[0], None, "a\x01b")
    sheet = openpyxl.load_workbook(io.BytesIO(as_excel(list("=bcdefg"), [row]))).active
    assert [cell.value for cell in sheet[2]][:6] == ["=1+1", "007", -12.5, str(row[3]), datetime(2026, 1, 1), None]
    assert [cell.data_type for cell in sheet["A"]] == ["s", "s"]
    assert as_csv(["n"], [(Decimal("-12.50"),)]).decode("utf-8-sig").split() == ['"n"', "-12.50"]
    with pytest.raises(UsageError, match="32,767"):
        as_excel(["a"], [("x" * 32_768,)])


def test_a_notebook_shows_the_reply_a_table_and_a_chart_with_no_markup_of_the_users():
    names = ["<script>alert(1)</script>", '"><img src=x onerror=alert(1)>']
    page = BeautifulSoup(answer_with(table("<u>shop</u> fee#", [(names[0], 2), (names[1], 1)]))._repr_html_(), "lxml")
    assert page.select_one(".qa-reply p").text == "<i>reply</i>"
    assert [cell.text for cell in page.select("td:first-child")] == names
    assert len(page.select("svg .mark-rect path")) == 2
    assert page.select("script, img, i, u") == []


def test_a_dataframe_loses_no_digit_and_says_when_it_lacks_rows():
    evidence = table("fee# fee# id", [(Decimal("1.5"), Decimal("12345678901234567.89"), 2**62 + 1), (None, 1, None)], 9)
    with pytest.warns(UserWarning, match="2 of 9 rows"):
        frame = answer_with(evidence).to_dataframe()
    assert frame["fee"].dtype == float
    assert (frame["fee_2"][0], frame["id"][0]) == (Decimal("12345678901234567.89"), 2**62 + 1)


def test_days_and_passages_make_dataframes_too(owner):
    assert list(owner.ask("Weather tomorrow").to_dataframe()["temp_min_c"]) == [4]
    assert list(owner.ask("Is parking free?").to_dataframe()["source"]) == ["parking.txt"]
    assert owner.ask("Hello").to_dataframe().empty


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_suggested_question_is_answered_with_no_model(park, highway, clerk, language):
    for assistant in (park, highway, clerk):
        questions = suggested_questions(assistant._project.tables, language, 6)
        assert len(questions) >= 4
        assert [question for question in questions if assistant.ask(question).status != "answered"] == []


@pytest.mark.parametrize(
    "question",
    ["哪个服务区最好", "Which service area is best?", "黄山服务区上个月的收入", "预测下周各服务区的收入"],
)
def test_each_choice_of_a_question_back_leads_to_an_answer(highway, question):
    choices = highway.ask(question).to_dict()["choices"]
    assert len(choices) >= 2
    for choice in choices[:2]:
        answer = highway.ask(choice["question"], highway.ask(question).conversation_id)
        assert answer.status == "answered" and choice["label"] in answer.text


def test_an_ambiguous_name_offers_each_stored_one(owner):
    assert [choice["question"] for choice in owner.ask("青店的收入").choices][:2] in (
        ["青岛店的收入", "青州店的收入"],
        ["青州店的收入", "青岛店的收入"],
    )


def test_a_long_run_of_days_is_told_by_its_peak_its_low_and_its_end(park):
    days = park.sql(
        "SELECT count(*), day(visit_date) FROM visit_flow WHERE strftime(visit_date, '%Y%m') = '202602' GROUP BY 2"
    ).rows
    (high, peak), (low, trough), (last, _) = max(days), min(days), max(days, key=lambda row: row[1])
    assert park.ask("Visitors by day last month").text.splitlines()[0] == (
        f"Visitors (1 to 28 February 2026): {sum(count for count, _ in days):,} in all, over 28 days on record."
        f" The peak was {high:,} ({peak} February 2026) and the low {low:,} ({trough} February 2026);"
        f" the last was {last:,} (28 February 2026)."
    )
    assert "The peak" not in park.ask("Top 15 days by visitors last month").text
