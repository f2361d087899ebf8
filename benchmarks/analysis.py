"""Scores `analysis_tool`: python -m benchmarks.analysis FOLDER [--trials 100] [--seed 0]

On seeded rows it plants a change or an odd day, or nothing. FOLDER holds a CSV file of real `date,visitors`.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

import pandas as pd

from benchmarks.planted import MEMBERS, Sales, Shape, last_days, project_of, seeded_sales
from qwen_assistant.analysis.request import AnalysisRequest
from qwen_assistant.answer import AnalysisEvidence, AnalysisFinding, AnalysisKind
from qwen_assistant.language.calendar import Days, containing, each_day, units_in
from qwen_assistant.language.working_days import is_public_holiday, is_working_day
from qwen_assistant.project.project import Project
from qwen_assistant.tools.analysis_tool import analysis_for

WINDOW = last_days(28)


@dataclass(frozen=True)
class Setting:
    shape: Shape
    dimensions: int
    # Of each period of a change.
    days: int


SETTINGS = {"large": Setting("grid", 4, 28), "small": Setting("grid", 3, 7), "events": Setting("events", 4, 28)}


def findings_of(project: Project, table: str, kind: AnalysisKind, period: Days) -> list[AnalysisFinding]:
    evidence = analysis_for(AnalysisRequest(kind=kind, measure=f"{table}.amount", period=period), project, "en")
    assert isinstance(evidence, AnalysisEvidence), evidence
    return evidence.findings


def largest_change(sales: Sales, period: Days, base: Days) -> dict[str, str]:
    """The baseline: of all segments of one or two dimensions, the one whose total moved most."""
    signs = sales.of({}, period).astype(int) - sales.of({}, base).astype(int)
    rows, columns = sales.rows.assign(move=sales.rows["amount"] * signs), [own for own in MEMBERS if own in sales.rows]
    moves = [
        (abs(move), dict(zip(keys, values, strict=True)))
        for keys in (*combinations(columns, 1), *combinations(columns, 2))
        for *values, move in rows.groupby(list(keys))["move"].sum().reset_index().to_numpy()
    ]
    return max(moves, key=lambda own: own[0])[1]


def trial(seed: int, setting: Setting) -> dict[str, bool]:
    period, base, factor = last_days(setting.days), last_days(setting.days, setting.days), (0.5, 1.6)[seed // 2 % 2]
    sales = seeded_sales(seed, setting.shape, setting.dimensions)
    segment, day = sales.any_segment(1 + seed % 2), WINDOW[0] + timedelta(int(sales.random.integers(28)))
    odd = {name: sales.any_segment(size) for size, name in enumerate(("all rows", "one dimension", "a pair"))}
    tables = {"plain": sales.rows, "changed": sales.planted(segment, period, factor)}
    tables |= {name: sales.planted(own, (day, day), factor) for name, own in odd.items()}
    with project_of(tables) as project:
        found = [finding.segment for finding in findings_of(project, "changed", "change", period)]
        largest = largest_change(Sales(tables["changed"], sales.random), period, base)
        scores = {
            "the changed segment is first": found[:1] == [segment],
            "  and the only finding": found == [segment],
            "  it is first by size of change": largest == segment,
            "nothing planted: a change has a finding": bool(findings_of(project, "plain", "change", period)),
            "nothing planted: an anomaly is found": bool(findings_of(project, "plain", "anomalies", WINDOW)),
        }
        for name, own in odd.items():
            first = [
                (finding.days, finding.segment, finding.kind)
                for finding in findings_of(project, name, "anomalies", WINDOW)[:1]
            ]
            scores[f"an odd day in {name} is first, with its segment"] = first == [
                ((day, day), own, "high" if factor > 1 else "low")
            ]
    return scores


def real_counts(folder: Path) -> None:
    """Each month is searched as on the day after it, with only the days up to then."""
    counts = pd.read_csv(next(folder.glob("*.csv")), parse_dates=["date"])
    rows = counts.rename(columns={"date": "day", "visitors": "amount"})[["day", "amount"]]
    first, last = (own.date() for own in (rows["day"].min(), rows["day"].max()))
    months = units_in((containing(first, "month", 2)[0], last), "month")
    tables = {f"until {end}": rows[rows["day"] <= pd.Timestamp(end)] for _, end in months}
    # To show what the bands still catch, each month also has its 16th cut to a third.
    for _, end in months:
        own = tables[f"until {end}"]
        is_cut = own["day"] == pd.Timestamp(end.replace(day=16))
        tables[f"cut {end}"] = own.assign(amount=own["amount"].mask(is_cut, own["amount"] // 3))
    with project_of(tables) as project:
        cut = [findings_of(project, f"cut {month[1]}", "anomalies", month) for month in months]
        findings = [own for month in months for own in findings_of(project, f"until {month[1]}", "anomalies", month)]
    flagged = {day: own for own in findings if own.days for day in each_day(*own.days)}
    held = set(rows["day"].dt.date)
    kinds = {day: _kind_of(day) if day in held else "missing day" for day in each_day(months[0][0], last)}
    for day, own in sorted(flagged.items()):
        print(f"  {day} {day:%a} ({kinds[day]}): {own.kind}, {own.value} against {own.expected}")
    days, odd = Counter(kinds.values()), Counter(kinds[day] for day in flagged)
    print("Real counts, called odd: " + ", ".join(f"{odd[kind]} of {count} {kind}s" for kind, count in days.items()))
    caught = sum(any(own.kind == "low" and own.days and own.days[0].day == 16 for own in found) for found in cut)
    print(f"A day cut to a third is found in {caught} of {len(months)} months")


def _kind_of(day: date) -> str:
    return "holiday" if is_public_holiday("CN", day) else "working day" if is_working_day("CN", day) else "weekend day"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--settings", nargs="*", choices=list(SETTINGS), default=list(SETTINGS))
    options = parser.parse_args()
    real_counts(options.folder)
    for setting in map(SETTINGS.__getitem__, options.settings):
        scores = pd.DataFrame(trial(options.seed + n, setting) for n in range(options.trials))
        print(f"\n{setting.shape}, {setting.dimensions} dimensions, periods of {setting.days} days")
        print(*(f"{count:4} of {options.trials}  {name}" for name, count in scores.sum().items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
