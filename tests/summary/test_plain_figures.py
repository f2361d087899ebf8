"""Every number of the plain rendering is its cell's value, a date, a citation or part of a name."""

import json
import math
import random
import re
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from qwen_assistant.answer import (
    EvidenceLocation,
    ForecastEvidence,
    ForecastEvidenceDay,
    ForecastTotal,
    Passage,
    PassageEvidence,
    PriceLineItem,
    PriceTotal,
    ResultColumn,
    TableEvidence,
    ToolOutputEvidence,
    WeatherDay,
    WeatherEvidence,
    passages_of,
)
from qwen_assistant.answer.forecast import RecordedTotal
from qwen_assistant.language.calendar import MONTHS
from qwen_assistant.sql.review.derived import derive
from qwen_assistant.summary.figure_links import unlinked, with_numbers_linked
from qwen_assistant.summary.plain import plain_lines
from qwen_assistant.summary.plain_forecast import forecast_caveats
from qwen_assistant.summary.plain_table import table_caveats, table_left_to_say
from qwen_assistant.summary.plain_weather import weather_caveats

START = date(2026, 3, 20)
NOTES = ["Nothing is odd.", "Left out: 14 records since 2 March 2026."]
NO_FIGURE = re.compile(
    rf"(\d+ to )?\d+ ({'|'.join(MONTHS)})( 2026)?|(2026年)?\d+月\d+日|\[\d\]|Dock \d+|80% (interval|区间)"
)


def amount(pick):
    return pick.choice([pick.randrange(3), pick.randrange(-50, 10**7), pick.uniform(-9, 2000), Decimal("17689.5")])


def a_table(pick):
    count, is_dated = pick.choice([1, 1, 2, 3, 5, 6, 12, 13, 40]), pick.random() < 0.4
    labels, measures = pick.choice([0, 1, 1, 1, 2, 4]), pick.choice([1, 1, 2, 6, "change", "share", 0])
    unit = pick.choice([None, "元", "$", "人", "kg"])

    def figures():
        now, before = pick.randrange(900), pick.randrange(1, 900)
        if measures == "change":
            return [now, before, now - before, 100 * (now - before) / before]
        if measures == "share":
            return [now, before, 100 * now / before]
        return [None if pick.random() < 0.03 else amount(pick) for _ in range(measures or not labels)]

    def names(row):
        return [START + timedelta(row) if is_dated else f"Dock {row}", *pick.choices(["a", "b", 7.5], k=3)][:labels]

    rows = [(*names(row), *figures()) for row in range(count)]
    fields = [ResultColumn(name) for name in ["where", "kind", "sort", "grade"][:labels]]
    fields += [ResultColumn(f"figure {'uvwxyz'[n]}", unit, True, n != 1) for n in range(len(rows[0]) - labels)]
    if isinstance(measures, str):
        fields[-1] = ResultColumn("rate", "%", True)
    return table_of(
        fields,
        rows,
        total_rows=count + 2000 * (count == 40 and pick.random() < 0.5),
        title=pick.choice(["", "", "The highest by figure u"]),
        has_ties=pick.random() < 0.1,
        is_excerpt=pick.random() < 0.2,
        periods=pick.choice([[], [(START, START + timedelta(40))]]),
        notes=NOTES,
    )


def table_of(fields, rows, **more):
    whole = {"total_rows": len(rows), "derived": derive(fields, rows, is_whole=True)}
    return TableEvidence(sql="", method="generated", fields=fields, rows=rows, **whole | more)


def some_weather(pick):
    kinds, has_wind = pick.sample(["observed", "forecast", "average", "current"], 2), pick.random() < 0.2
    days = [
        WeatherDay(
            date=START + timedelta(n),
            kind=kind,
            location="Leeds",
            condition=pick.choice(["rain", "dry", "snow"]),
            temp_min_c=round(pick.uniform(-9, 5), 1),
            temp_max_c=round(pick.uniform(5, 30), 1),
            temp_now_c=4.5,
            rain_mm=math.nan if kind != "average" and pick.random() < 0.05 else pick.choice([0, 0.1, 12.3]),
            rain_chance_pct=pick.randrange(101),
            wind_kmh=12.5 if has_wind else None,
            humidity_pct=60 if has_wind else None,
        )
        for n, kind in enumerate(k for k in kinds for _ in range(1 if k == "current" else pick.choice([1, 3, 9])))
    ]
    return WeatherEvidence(days, notes=NOTES, asked_if=pick.choice([None, "rain", "snow"]))


def a_forecast(pick):
    values = [pick.randrange(100, 5000) for _ in range(pick.choice([1, 2, 7, 30]))]
    days = [ForecastEvidenceDay(START + timedelta(n), v, v - 40, v + 55, "busy") for n, v in enumerate(values)]
    whole = sum(values)
    total = ForecastTotal(START, days[-1].date, whole, whole - 70, whole + 90, 12, pick.randint(1, len(days)), 33.5)
    is_picked = pick.random() < 0.3
    return ForecastEvidence(
        days=days,
        measure=ResultColumn("guests", pick.choice([None, "$", "人"]), True),
        sql="",
        history={},
        backtest=None,
        totals=[total] * pick.randrange(2),
        recorded=[RecordedTotal(date(2026, 1, 1), date(2026, 1, 7), Decimal(4321))] * pick.randrange(2),
        pick="lowest" if is_picked else None,
        picked=[day.date for day in days[:2]] * is_picked,
        notes=NOTES,
    )


def some_passages(pick):
    fee, other = pick.sample(range(5, 900), 2)
    first = Passage("a.md", f"From 3 April 2026 it opens at 9:30, for {fee} yuan.")
    second = Passage("b.md", f"身高1.2米以上{other}元，4月5日除外。")
    charges = [
        PriceLineItem("身高1.2米以上", 2, Decimal(other), second),
        PriceLineItem("adult", 3, Decimal(fee), first),
    ]
    return PassageEvidence([first, second], pick.choice([None, PriceTotal(charges, "元")]))


def some_data(pick):
    text = f"Dock 4 holds {pick.randrange(9999):,} crates at -3.5 degrees."
    return ToolOutputEvidence("depot", {"text": text}, text)


def value_at(cell, entry):
    if cell.row is not None:
        return entry["rows"][cell.row][cell.column]
    for key, position in (("passages", cell.passage), ("notes", cell.note), ("days", cell.day)):
        entry = entry if position is None else entry[key][position]
    if cell.derived is not None:
        return entry["derived"][cell.derived][cell.field or "value"]
    return entry[cell.field] if cell.field else entry


def check(shown, figure, entry):
    values = [value_at(cell, entry) for cell in figure.cells]
    assert values
    if not figure.expression and (figure.cells[0].note is not None or isinstance(values[0], dict | list)):
        assert shown in json.dumps(values[0], ensure_ascii=False)
        return
    exact = float(values[0]) if not figure.expression else 0
    for term in filter(None, figure.expression.replace(" - ", " + -1 * ").split(" + ")):
        exact += math.prod(float(factor.strip("()")) for factor in term.split(" * "))
    if " - " in figure.expression:
        assert exact == pytest.approx(float(values[0]) - float(values[1]))
    digits = re.sub("[,%$]", "", shown)
    assert abs(float(digits) - exact) <= 0.5 * 10 ** -len(digits.partition(".")[2]) + 1e-9
    assert abs(float(digits) - exact) <= 0.00501


@pytest.mark.parametrize("make", [a_table, some_weather, a_forecast, some_passages, some_data])
@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_number_is_its_cells_value_or_no_figure(make, language):
    pick = random.Random(19)
    for _ in range(400 if make is a_table else 80):
        item = make(pick)
        lines = [line.text for line in plain_lines(item, language, passages_of([item]))]
        if isinstance(item, TableEvidence):
            lines += table_caveats(item, "", language)
        lines += weather_caveats(item, "", language) if isinstance(item, WeatherEvidence) else []
        lines += forecast_caveats(item) if isinstance(item, ForecastEvidence) else []
        text, figures = unlinked("\n".join(lines), evidence=2)
        rest, entry = text, item.to_dict()
        for figure in reversed(figures):
            assert {cell.evidence for cell in figure.cells} == {2}
            check(text[figure.start : figure.end], figure, entry)
            rest = rest[: figure.start] + "#" + rest[figure.end :]
        assert not re.search(r"\d|\ufdd0|^- ", NO_FIGURE.sub("", rest), re.MULTILINE), text


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("1. Adults pay $1,200.50, children 30%.\n2) Open 9:00-17:30 [1]", ["1,200.50", "30%", "9:00", "17:30"]),
        ("2026年4月15日前缴2000元，第3条，30日内退1.5万元", ["2000", "30", "1.5万"]),
        ("Route G15 shuts on March 3, 2026 and 2026-04-01, at -4°C or 9-16°C", ["-4", "9", "16"]),
        ("Call 400-820-1234, or see https://example.test/2/3. It is RMB20.", ["400-820-1234", "20"]),
        ("4月至10月，12 Marchers", ["12"]),
    ],
)
def test_the_figures_of_free_text(text, figures):
    shown, found = unlinked(with_numbers_linked(text, EvidenceLocation(passage=0)))
    assert (shown, [shown[figure.start : figure.end] for figure in found]) == (text, figures)


FEES = [ResultColumn("dock"), ResultColumn("fee", "$", True, True)]
DOCKS = table_of(FEES, list(zip("ABCDEFG", (5, 90, 70, 90, 1, 60, 8), strict=True)))


def said(table, language="en"):
    return unlinked("\n".join(line.text for line in plain_lines(table, language, [])))[0]


def test_a_few_rows_are_one_sentence_and_many_give_their_point():
    assert said(table_of(FEES, DOCKS.rows[:3])) == "The fee is $5 for A, $90 for B and $70 for C."
    assert said(DOCKS) == (
        "Fee by dock: of the 7, the highest are B ($90) and D ($90), followed by C ($70); the lowest is E ($1)."
        " In all: $324."
    )
    assert all(f"for {name}" in said(replace(DOCKS, has_ties=True)) for name in "ABCDEFG")


@pytest.mark.parametrize("change", [{"is_excerpt": True}, {"derived": []}, {"total_rows": 5000, "derived": []}])
def test_rows_that_were_cut_or_mix_units_have_no_highest_and_no_total(change):
    assert not re.search("highest|lowest|In all", said(replace(DOCKS, **change)))


def test_the_rows_of_a_tie_that_a_draft_left_out_are_added():
    tie = table_of(FEES, [("B", 90), ("D", 90)], has_ties=True)
    assert [unlinked(line.text)[0] for line in table_left_to_say(tie, {0}, "en")] == ["Also: D (fee $90)."]
    assert table_left_to_say(tie, {0, 1}, "en") == []


def test_one_record_is_given_in_full_and_several_by_their_names():
    fields = [ResultColumn(name) for name in ("code", *"bcdefghij", "payee")]
    rows = [(f"X0{n}", *"bcdefghij", name) for n, name in enumerate(["Ash", "Birch", "Cedar"])]
    assert said(table_of(fields, rows[:1])).endswith("j j, payee Ash.")
    assert said(table_of(fields, rows)) == "There are 3 records: Ash, Birch and Cedar."
