"""Cuts an analysis down to what a briefing has not said elsewhere."""

from collections.abc import Callable, Collection
from dataclasses import replace

from qwen_assistant.answer import AnalysisEvidence, AnalysisFigure, AnalysisFinding, Answer, TracedFigure
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.pipeline import context_for
from qwen_assistant.project.project import Project
from qwen_assistant.summary.summarizer import Summarizer


def narrowed(
    analysis: AnalysisEvidence,
    measures: Collection[int],
    keeps_finding: Callable[[AnalysisFinding], bool],
    keeps_figure: Callable[[AnalysisFigure], bool],
) -> AnalysisEvidence:
    """Only these measures, findings and figures, numbered afresh. A waterfall's own must all be kept."""
    at = {old: new for new, old in enumerate(sorted(measures))}
    findings = [n for n, own in enumerate(analysis.findings) if own.measure in at and keeps_finding(own)]
    figures = [n for n, own in enumerate(analysis.derived) if own.measure in at and keeps_figure(own)]

    def moved(old: int | None, kept: list[int]) -> int | None:
        return None if old is None else kept.index(old)

    kept = []
    for measure in (analysis.measures[n] for n in at):
        bars = [
            replace(bar, finding=moved(bar.finding, findings), derived=moved(bar.derived, figures))
            for bar in measure.waterfall
        ]
        kept.append(replace(measure, waterfall=bars))
    return replace(
        analysis,
        measures=kept,
        findings=[replace(analysis.findings[n], measure=at[analysis.findings[n].measure]) for n in findings],
        derived=[replace(analysis.derived[n], measure=at[analysis.derived[n].measure]) for n in figures],
    )


def retold(
    answer: Answer, analysis: AnalysisEvidence, project: Project, with_totals: bool, says_nothing_stands_out: bool
) -> Answer:
    """The answer, written again for a narrowed analysis."""
    summarizer = Summarizer(replace(context_for(project, answer.question, []), uses_models=False), [analysis])
    text, language = "".join(summarizer.write()), language_of(answer.question)
    nothing = say(f"analysis_nothing_in_{analysis.kind}", language)
    totals = {n for n, figure in enumerate(analysis.derived) if figure.kind == "total" and not with_totals}
    kept, start = "", 0
    figures: list[TracedFigure] = []
    for line in text.splitlines(keepends=True):
        own = [figure for figure in summarizer.figures if start <= figure.start < start + len(line)]
        is_a_total = any(cell.derived in totals for figure in own for cell in figure.cells)
        if not is_a_total and (says_nothing_stands_out or line.strip() != nothing):
            figures += [figure.moved(len(kept) - start) for figure in own]
            kept += line
        start += len(line)
    return replace(answer, text=kept.rstrip(), evidence=[analysis], figures=figures)
