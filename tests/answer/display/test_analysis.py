"""How an analysis is shown: its waterfall, its bands, and the cells that its figures light."""

from dataclasses import replace
from decimal import Decimal

from bs4 import BeautifulSoup

from qwen_assistant.answer import (
    AnalysedMeasure,
    AnalysisEvidence,
    AnalysisFigure,
    AnalysisFinding,
    AnomalyBandDay,
    EvidenceLocation,
    ResultColumn,
    TracedFigure,
    WaterfallBar,
)
from qwen_assistant.answer.display import analysis_charts
from qwen_assistant.answer.display.analysis_tables import AnalysisView
from qwen_assistant.cli.display import print_evidence
from tests.answer.display.test_tables_and_exports import DAYS, answer_with

LEEDS = "<i>Leeds</i>"


def analysis(kind, findings, derived=(), waterfall=()):
    measure = AnalysedMeasure(
        name="sales.fee",
        where={},
        column=ResultColumn("fee", "元", True),
        last_day=DAYS[-1],
        is_stale=False,
        waterfall=list(waterfall),
    )
    return AnalysisEvidence(
        kind=kind, start=DAYS[0], end=DAYS[-1], measures=[measure], findings=findings, derived=list(derived)
    )


def finding(kind, value, expected, **more):
    difference = None if value is None else value - expected
    percent = None if value is None else float(100 * difference / expected)
    figures = {"value": value, "expected": expected, "difference": difference, "percent": percent}
    return AnalysisFinding(kind=kind, segment={"city": LEEDS}, label=LEEDS, sql="SELECT 'found'", **figures, **more)


def change(base):
    total = base - Decimal("110.50")
    derived = [
        AnalysisFigure(kind="total", value=total, start=DAYS[3], end=DAYS[5], sql="SELECT 'total'"),
        AnalysisFigure(kind="base", value=base, start=DAYS[0], end=DAYS[2], sql="SELECT 'base'"),
        AnalysisFigure(kind="difference", value=total - base, percent=float(100 * (total - base) / base)),
        AnalysisFigure(kind="remainder", value=Decimal("9.5")),
    ]
    steps = [("base", "before", base), ("finding", LEEDS, -120), ("remainder", "rest", 9.5), ("total", "after", total)]
    return analysis(
        "change", [finding("changed", 130, 250, base=243)], derived, [WaterfallBar(*step) for step in steps]
    )


def waterfall(evidence):
    (chart,) = analysis_charts.waterfalls(AnalysisView(evidence.to_dict(), "en"))
    return chart.caption, [(point["from"], point["y"]) for point in chart.spec["data"]["values"]]


def test_a_waterfalls_steps_lead_from_one_total_to_the_other():
    assert waterfall(change(300))[1] == [(0, 300), (300, 180), (180, 189.5), (0, 189.5)]
    caption, bars = waterfall(change(9000))
    # Off 0, a total's bar would have a false length.
    assert bars == [(9000, 9000), (9000, 8880), (8880, 8889.5), (8889.5, 8889.5)] and "not start at 0" in caption


def test_a_figure_tells_its_source_and_lights_its_cell():
    cells = [
        EvidenceLocation(finding=0, field="expected"),
        EvidenceLocation(derived=2, field="percent"),
        EvidenceLocation(derived=3),
    ]
    figures = [TracedFigure(2 * n, 2 * n + 1, (cell,)) for n, cell in enumerate(cells)]
    page = BeautifulSoup(replace(answer_with(change(300)), text="1 2 3", figures=figures)._repr_html_(), "lxml")
    assert [page.select_one(f'[data-lit="{n}"]').text for n in range(3)] == ["250.0", "-36.8%", "+9.5"]
    assert page.select(".qa-figure")[0]["data-source"] == f"fee (yuan) · {LEEDS} · expected: 250"
    assert [pre.text for pre in page.select("pre")] == ["SELECT 'found'", "SELECT 'total'", "SELECT 'base'"]
    assert LEEDS in page.select_one("svg").text and not page.select("i")


def test_odd_days_of_one_series_share_a_band_and_a_missing_day_is_no_zero():
    series = [AnomalyBandDay(day, {2: 40, 4: None}.get(n, 100), 100, 80, 120) for n, day in enumerate(DAYS)]
    band = {"low": 80, "high": 120, "series": series}
    odd = [
        finding("low", 40, 100, days=(DAYS[2],) * 2, **band),
        finding("missing", None, 100, days=(DAYS[4],) * 2, **band),
    ]
    evidence = analysis("anomalies", odd)
    (chart,) = analysis_charts.bands(AnalysisView(evidence.to_dict(), "zh"))
    assert [point["y"] for point in chart.spec["data"]["values"] if point["odd"]] == [40, None]
    answer = answer_with(evidence)
    assert "(no data)" in BeautifulSoup(answer._repr_html_(), "lxml").select_one("table").text
    assert answer.to_dataframe()["kind"].tolist() == ["low", "missing"]


def test_the_terminal_has_the_findings_and_their_sql(capsys):
    print_evidence(answer_with(change(300)), with_sql=True)
    printed = capsys.readouterr().out
    assert f"{LEEDS} 243.0 250.0 130.0 -120.0 -48.0%" in " ".join(printed.split())
    assert f"-- {LEEDS}\nSELECT 'found'" in printed
