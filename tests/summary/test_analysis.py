"""The plain rendering of an analysis, and the check of a draft about one."""

from datetime import date
from decimal import Decimal

import pytest

from qwen_assistant.answer import AnalysedMeasure, AnalysisEvidence, AnalysisFigure, AnalysisFinding, ResultColumn
from qwen_assistant.language.words import language_of, split_sentences
from qwen_assistant.summary.check.checker import DraftChecker
from qwen_assistant.summary.figure_links import unlinked
from qwen_assistant.summary.figures.facts import DraftRejected
from qwen_assistant.summary.plain import plain_lines

TODAY, JULY, AUGUST = date(2026, 9, 14), (date(2026, 7, 1), date(2026, 7, 31)), (date(2026, 8, 1), date(2026, 8, 31))


def measure(*names, unit=None):
    column = ResultColumn(names[0], unit, True, True, names)
    return AnalysedMeasure(name=names[0], where={}, column=column, last_day=TODAY, is_stale=False)


def totals(before, after, position=0):
    return [
        AnalysisFigure(kind="total", measure=position, value=after, start=AUGUST[0], end=AUGUST[1]),
        AnalysisFigure(kind="base", measure=position, value=before, start=JULY[0], end=JULY[1]),
        AnalysisFigure(
            kind="difference", measure=position, value=after - before, percent=round(100 * (after / before - 1), 2)
        ),
    ]


def finding(names, value, expected, **more):
    gap = {"difference": value - expected, "percent": round(100 * (value / expected - 1), 2)} if value else {}
    return AnalysisFinding(
        **{"kind": "changed", "difference": None, "percent": None} | gap | more,
        segment=dict(enumerate(names[::2])),
        label=", ".join(names[::2]),
        member_names=names,
        value=value,
        expected=expected,
        sql="",
    )


def analysis(kind, measures, findings, derived):
    return AnalysisEvidence(
        kind=kind, start=AUGUST[0], end=AUGUST[1], measures=measures, findings=findings, derived=derived
    )


REVENUE = measure("revenue", "收入", unit="元")
SEGMENTS = [
    finding(("Leeds", "利兹", "web", "网店"), 6_877, 14_537, base=14_678),
    finding(("cocoa", "可可"), 22_101, 25_979, base=28_033),
]
PARTS = {"calendar": 370, "weekdays": 370, "remainder": -1_790, "volume": -72, "price": -12_886}
ODD_DAYS = [
    finding((), None, 4_881, kind="missing", days=(date(2026, 8, 19),) * 2, low=3_970, high=5_893),
    finding(("York", "约克"), 1_160, 348, kind="high", days=(date(2026, 8, 13),) * 2, low=50, high=801),
]
EVIDENCE = {
    # Rows: revenue, the two segments, the parts. Columns from B: this, base, change, %, expected, gap, %.
    "change": analysis(
        "change",
        [REVENUE],
        SEGMENTS,
        [*totals(147_791, 134_833), *(AnalysisFigure(kind=kind, value=v, by="units") for kind, v in PARTS.items())],
    ),
    # Rows: revenue, the two days. Columns from C: this, expected, gap, %, the band.
    "anomalies": analysis("anomalies", [REVENUE], ODD_DAYS, totals(1, 134_833)[:1]),
    "overview": analysis(
        "overview",
        [REVENUE, measure("orders", "订单数")],
        SEGMENTS,
        [*totals(147_791, 134_833), *totals(3_600, 3_693, 1)],
    ),
    "quiet": analysis("anomalies", [REVENUE], [], totals(1, 134_833)[:1]),
}


def shown(name, draft):
    checker = DraftChecker([EVIDENCE[name]], "为什么" if language_of(draft) == "zh" else "Why?", TODAY)
    return [checker.check(sentence) for sentence in split_sentences(draft)]


def value_at(evidence, cell):
    entry = evidence.to_dict()
    return (entry["derived"][cell.derived] if cell.finding is None else entry["findings"][cell.finding])[cell.field]


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("name", EVIDENCE)
def test_each_figure_of_the_plain_rendering_is_its_finding_or_derived_figure(name, language):
    text, figures = unlinked("\n".join(line.text for line in plain_lines(EVIDENCE[name], language, [])))
    for figure in figures:
        written = Decimal(text[figure.start : figure.end].replace(",", "").removesuffix("%"))
        assert abs(written) == abs(Decimal(str(value_at(EVIDENCE[name], figure.cells[0]))))
    assert {figure.cells[0].finding for figure in figures} == {None, *range(len(EVIDENCE[name].findings))}
    assert (name == "quiet") == ("Nothing stands out" in text or "没有异常" in text)


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("change", "Revenue dropped by 12,958{D1} yuan (8.8%{E1}) from July to August."),
        ("change", "Leeds web accounts for 7,660{G2} yuan of the drop and cocoa for another 3,878{G3} yuan."),
        ("change", "The biggest gap is Leeds web at 6,877{B2} yuan against an expected 14,537{F2}."),
        ("change", "The fall of 12,958{D1} yuan was driven by Leeds web and cocoa, together 89%{(G2+G3)/D1} of it."),
        ("change", "Most of the 8.77%{E1} decline was in Leeds web (down 53.1%{B2/C2-1}) and cocoa."),
        ("change", "The calendar added 370{D4} yuan. Volume barely moved (-72{D7} yuan); it was price (-12,886{D8})."),
        ("change", "8月收入13.48万{B1}元，比7月的147,791{C1}元减少12,958{D1}元（8.77%{E1}）。"),
        ("change", "下降集中在利兹的网店渠道，从14,678{C2}元降至6,877{B2}元；可可也比预期少3,878{G3}元。"),
        ("change", "利兹网店和可可分别比预期少7,660{G2}元、3,878{G3}元。"),
        ("change", "Cocoa fell from 28,033 to 22,101 yuan."),
        (
            "anomalies",
            "There is no data for 19 August, when 4,881{D2} yuan was expected. York took 1,160{C3} on 13 August.",
        ),
        ("anomalies", "8月13日（周四）约克收入达1,160{C3}元，比预期的348{D3}元高出233%{F3}。"),
        ("overview", "Revenue was 134,833{B1} yuan, down 8.77%{E1}, while orders rose 2.58%{E4} to 3,693{B4}."),
        ("overview", "最需要注意的是利兹的网店和可可，收入分别比预期低52.69%{H2}和14.93%{H3}。"),
        ("overview", "Leeds web and cocoa had revenue 52.69%{H2} and 14.93%{H3} below expected, respectively."),
        ("overview", "订单数增长2.58%{E4}，利兹网店和可可的收入分别比预期低52.69%{H2}和14.93%{H3}。"),
        ("overview", "Orders rose 2.58%{E4} on July to 3,693{B4}, while revenue fell."),
        ("overview", "Orders rose from July to 3,693{B4}."),
        ("overview", "订单数较7月增长至3,693{B4}。"),
        ("change", "利兹网店7月和8月分别为14,678{C2}元和6,877{B2}元。"),
        ("quiet", "Revenue was 134,833{B1} yuan in August. Nothing stands out."),
    ],
)
def test_a_true_draft_is_shown_whole(name, draft):
    pieces = shown(name, draft)
    assert all(piece.text for piece in pieces)
    assert sum(len(piece.figures) for piece in pieces) >= max(draft.count("{"), 1)


def test_a_drafts_figure_names_its_finding():
    (figure,) = shown("change", "Cocoa came to 22,101{B3} yuan.")[0].figures
    assert [cell.to_dict() for cell in figure.cells] == [{"evidence": 0, "finding": 1, "field": "value"}]


@pytest.mark.parametrize(
    ("name", "draft"),
    [
        ("change", "Revenue rose 8.77%{E1} in August."),
        ("change", "Revenue was 6,877{B2} yuan in August."),
        ("change", "Revenue in July was 134,833{B1} yuan."),
        ("change", "Cocoa fell to 6,877{B2} yuan."),
        ("change", "Leeds web revenue was 134,833{B1} yuan."),
        ("change", "Leeds web rose to 6,877{B2} yuan."),
        ("change", "Leeds web was up 53.1%{B2/C2-1}."),
        ("change", "The biggest fall was in cocoa."),
        ("change", "The calendar accounts for -12,886{D8} yuan."),
        ("change", "Revenue fell 8.77%{E1} because of a rival's promotion."),
        ("change", "利兹网店比预期多7,660元。"),
        ("change", "利兹网店和可可分别比预期少3,878{G3}元、7,660{G2}元。"),
        ("anomalies", "York was high on 19 August at 1,160{C3} yuan."),
        ("anomalies", "8月5日没有数据。"),
        ("overview", "Orders fell 8.77%{E1}."),
        ("overview", "利兹的网店和可可，收入分别比预期低14.93%{H3}和52.69%{H2}。"),
        ("overview", "利兹的网店和可可，订单数分别比预期低52.69%{H2}和14.93%{H3}。"),
        ("overview", "收入和订单数分别为134,833{B1}元和6,877{B2}。"),
        ("overview", "Orders rose 2.58%{E4} in July to 3,693{B4}."),
        ("overview", "Orders rose 2.58%{E4} on July to 3,600{C4}."),
        ("overview", "Orders on July were 3,693{B4}."),
        ("change", "可可和约克分别为22,101{B3}元和28,033{C3}元。"),
    ],
)
def test_a_false_draft_is_rejected(name, draft):
    with pytest.raises(DraftRejected):
        shown(name, draft)
