"""Cuts an analysis down to what a briefing has not said elsewhere."""

from collections.abc import Callable
from dataclasses import replace

from qwen_assistant.answer import AnalysisEvidence, AnalysisFinding, Answer, TracedFigure, WaterfallBar
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.pipeline import context_for
from qwen_assistant.project.project import Project
from qwen_assistant.summary.summarizer import Summarizer


def narrowed(analysis: AnalysisEvidence, keeps: Callable[[AnalysisFinding], bool]) -> AnalysisEvidence:
    """Only these findings, numbered afresh. A waterfall's own must all be kept."""
    kept = [n for n, finding in enumerate(analysis.findings) if keeps(finding)]

    def renumbered(bar: WaterfallBar) -> WaterfallBar:
        return bar if bar.finding is None else replace(bar, finding=kept.index(bar.finding))

    measures = [replace(own, waterfall=list(map(renumbered, own.waterfall))) for own in analysis.measures]
    return replace(analysis, measures=measures, findings=[analysis.findings[n] for n in kept])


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
