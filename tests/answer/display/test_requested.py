"""Charts on request: what is drawn, and what is declined."""

from datetime import date
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from qwen_assistant.answer import ChartKind, ResultColumn, TableEvidence
from qwen_assistant.answer.display import pictures
from qwen_assistant.answer.display.requested import ChartDeclined, kinds_to_offer, requested_chart
from qwen_assistant.errors import UsageError
from tests.answer.display.test_tables_and_exports import DAYS, answer_with, stored
from tests.support.model_server import Reply, sql_call

_KINDS = {"$": ("元", True), "#": ("单", True), "~": ("元", False), "%": ("%", False)}
TWO_PERIODS = [(DAYS[0], DAYS[0]), (DAYS[1], DAYS[1])]


def table(names, rows, **more):
    """A measure's name ends in $ for money, # for a count, ~ for an average of money, or %."""
    fields = [
        ResultColumn(name[:-1], _KINDS[name[-1]][0], True, _KINDS[name[-1]][1])
        if name[-1] in _KINDS
        else ResultColumn(name)
        for name in names.split()
    ]
    return TableEvidence(sql="SELECT 1", method="planned", fields=fields, rows=rows, **{"total_rows": len(rows)} | more)


def points(evidence, kind):
    return requested_chart(stored(evidence), kind, "en").spec["data"]["values"]


AB = [("a", 3), ("b", 1)]


@pytest.mark.parametrize(
    ("evidence", "kind", "reason"),
    [
        (table("shop fee~", AB), "pie", "not known to add up"),
        (table("shop rate%", AB), "pie", "not known to add up"),
        (table("shop fee$", AB, is_excerpt=True), "pie", "pass for the whole"),
        (table("shop fee$", AB, total_rows=2000), "pie", "pass for the whole"),
        (table("shop fee$", [("a", 3), ("b", -1)]), "pie", "negative"),
        (table("shop fee$", [(f"s{n}", 1) for n in range(11)]), "pie", "11 slices"),
        (table("fee$", [(3,)]), "pie", "one figure"),
        (table("now$ before$", [(3, 1)], periods=TWO_PERIODS), "pie", "periods that are compared"),
        (table("shop fee$", AB), "line", "not periods in time"),
        (table("day fee$", [(DAYS[n], 9 - n) for n in (3, 0, 4)], is_excerpt=True), "line", "picked by"),
        (table("day fee$", [(day, 1) for day in DAYS], total_rows=2000), "column", "first rows"),
        (table("day fee$", [(day, 1) for day in DAYS * 2]), "line", "hide each other"),
        (table("day shop fee$", [(day, f"s{n}", 1) for day in DAYS for n in range(11)]), "stacked", "11 series"),
        (table("day shop fee~", [(day, shop, 1) for day in DAYS for shop in "ab"]), "stacked", "not known to add up"),
        (table("shop fee$ orders#", [("a", 3, 1), ("b", 1, 1)]), "stacked", "second grouping"),
        (table("shop now$ before$", [("a", 3, 1), ("b", 1, 1)], periods=TWO_PERIODS), "stacked", "are compared"),
        (table("shop cash$ card$", [("a", 3, 1), ("b", 1, 1)]), "two_axes", "one unit"),
        (table("shop fee$", AB), "two_axes", "two measures"),
        (table("shop town", [("a", "x"), ("b", "y")]), "bar", "no figures"),
        (table("shop fee$", AB), "other", "the kinds are"),
    ],
)
def test_a_chart_that_would_mislead_is_declined_with_the_reason(evidence, kind, reason):
    with pytest.raises(ChartDeclined, match=reason):
        requested_chart(stored(evidence), kind, "en")
    with pytest.raises(ChartDeclined, match="没有画成"):
        requested_chart(stored(evidence), kind, "zh")


def test_a_pie_gives_each_share():
    assert [point["series"] for point in points(table("shop fee$", [*AB, ("c", None)]), "pie")] == [
        "a 75.0%",
        "b 25.0%",
    ]
    assert [point["share"] for point in points(table("shop share%", [("a", 60), ("b", 40)]), "pie")] == [0.6, 0.4]


def test_a_total_is_not_drawn_among_its_parts():
    by_shop = table("shop all$ cash$ card$", [("a", 4, 3, 1), ("b", 3, 1, 2)])
    assert {point["series"] for point in points(by_shop, "stacked")} == {"cash", "card"}
    assert [point["share"] for point in points(table("all$ cash$ card$", [(4, 3, 1)]), "pie")] == [0.75, 0.25]


def test_columns_put_periods_in_order_and_leave_a_gap_for_a_missing_one():
    months = table("month fee$", [("2026-04", 9), ("2026-01", 5), ("2026-02", 1)])
    expected = [("2026-01", 5), ("2026-02", 1), ("2026-03", None), ("2026-04", 9)]
    assert [(point["x"], point["y"]) for point in points(months, "column")] == expected
    assert "bar" not in kinds_to_offer(stored(months)) and not kinds_to_offer(stored(table("fee$", [(1,)])))


def test_two_axes_have_their_zeros_at_one_height():
    chart = requested_chart(stored(table("shop fee$ change%", [("a", 900, -5), ("b", 100, 20)])), "two_axes", "en")
    (low, high), (other_low, other_high) = (layer["encoding"]["y"]["scale"]["domain"] for layer in chart.spec["layer"])
    assert low / high == pytest.approx(other_low / other_high) and high >= 900 and other_low <= -5


_LABELS = st.sampled_from([st.sampled_from(["a", "b", "甲", "", None]), st.sampled_from(DAYS), st.integers(1, 4)])


@settings(
    max_examples=150, derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
@given(st.data(), st.lists(_LABELS, max_size=3), st.lists(st.sampled_from("$#~%"), max_size=3))
def test_every_point_is_a_cell_or_the_chart_is_declined(data, labels, units):
    figures = [st.none() | st.integers(-2, 50) for _ in units]
    rows = data.draw(st.lists(st.tuples(*labels, *figures), max_size=6))
    evidence = table(" ".join([*["month"] * len(labels), *(f"m{n}{unit}" for n, unit in enumerate(units))]), rows)
    cells = {None, *(cell for row in rows for cell in row[len(labels) :])}
    for kind in get_args(ChartKind):
        try:
            assert {point["y"] for point in points(evidence, kind)} <= cells
        except ChartDeclined as declined:
            assert str(declined).startswith("Not drawn as")


@pytest.mark.parametrize("kind", ["line", "column", "pie", "stacked", "two_axes"])
def test_each_kind_is_saved_with_its_labels_as_text(kind, tmp_path):
    rows = [(date(2026, 1, n), n, 2 * n, 7) for n in (1, 2, 3)]
    answer = answer_with(table("day <b>现金$ card$ orders#", rows))
    answer.save_chart(tmp_path / "chart.svg", kind)
    assert "&lt;b&gt;现金" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_a_png_is_refused_where_its_chinese_would_be_boxes(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "_has_a_chinese_font", lambda: False)
    latin = table("shop fee%", AB)
    answer_with(latin).save_chart(tmp_path / "latin.png")
    assert (tmp_path / "latin.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(UsageError, match="no Chinese font"):
        answer_with(table("shop fee%", [("甲", 1), ("乙", 2)])).save_chart(tmp_path / "han.png")
    with pytest.raises(UsageError, match="must end in"):
        answer_with(latin).save_chart(tmp_path / "chart.gif")


@pytest.mark.parametrize(
    ("figure", "asked", "drawn", "said"),
    [("sum", "pie", "pie", ""), ("avg", "pie", None, "not known to add up"), ("sum", "radar", None, "the kinds are")],
)
def test_the_model_passes_the_kind_and_the_reply_says_why_it_is_declined(server, shop, figure, asked, drawn, said):
    sql = f"SELECT store_id, {figure}(amount) AS revenue FROM sales GROUP BY 1"
    server.on(None, lambda request: sql_call(sql, chart=asked) if request.get("tools") else Reply("See below."))
    answer = shop(model="openai:scripted").ask(f"Revenue by store, drawn in a {asked}")
    assert (answer.status, answer.to_dict()["evidence"][0]["chart"]) == ("answered", drawn)
    assert said in answer.text and ("Not drawn" in answer.text) == bool(said)
    assert ("chart that was asked for is shown" in server.prompts[-1]) == bool(drawn)
    assert ("arc mark" in answer._repr_html_()) == bool(drawn)
