"""Shares out what a briefing's three analyses found, so that each total, finding and note is said once."""

from dataclasses import replace

from qwen_assistant.answer import AnalysisEvidence, AnalysisFinding, Answer
from qwen_assistant.briefing.narrowing import narrowed, retold
from qwen_assistant.forecast.measures import measure_named
from qwen_assistant.language.words import Language
from qwen_assistant.project.project import Project


def analysis_in(answer: Answer) -> AnalysisEvidence | None:
    return next((own for own in answer.evidence if isinstance(own, AnalysisEvidence)), None)


def is_same_analysis(one: Answer, other: Answer) -> bool:
    """Whether both are one kind of analysis, of the same totals."""

    def gist(answer: Answer) -> object:
        if (found := analysis_in(answer)) is None:
            return None
        totals = [own.sql for own in found.derived if own.kind in ("total", "base")]
        return found.kind, totals

    return gist(one) is not None and gist(one) == gist(other)


class AnalysisEditor:
    """Takes a briefing's analyses one by one, and cuts from each what an earlier one has said."""

    def __init__(self, overview: AnalysisEvidence, project: Project, language: Language) -> None:
        self._project, self._database, self._language = project, project.require_database(), language
        self._findings: list[tuple[AnalysisEvidence, AnalysisFinding]] = []
        # The overview is edited last but read first, so it is the place for caveats.
        self._notes = set(overview.notes)

    def edited(self, answer: Answer) -> tuple[Answer, bool]:
        """What is left to say, and whether it has lost findings. Only an overview keeps its totals."""
        if (whole := analysis_in(answer)) is None or not whole.derived:
            return answer, False
        left = narrowed(whole, lambda finding: whole.kind == "change" or not self._is_said(whole, finding))
        is_overview, is_cut = whole.kind == "overview", len(left.findings) < len(whole.findings)
        left = replace(left, notes=[note for note in left.notes if is_overview or note not in self._notes])
        self._findings += [(left, finding) for finding in left.findings]
        self._notes.update(left.notes)
        return retold(answer, left, self._project, is_overview, not (is_overview or is_cut)), is_cut

    def _is_said(self, analysis: AnalysisEvidence, finding: AnalysisFinding) -> bool:
        for earlier, said in self._findings:
            if self._rows_of(earlier, said.measure) != self._rows_of(analysis, finding.measure):
                continue
            is_one_measure = earlier.measures[said.measure].name == analysis.measures[finding.measure].name
            # A store may be the only one in its region, and go by either name.
            is_alike = is_one_measure and bool(said.value) and said.value == finding.value
            if (is_alike or said.segment == finding.segment) and _is_one_event(said, finding, earlier):
                return True
        return False

    def _rows_of(self, analysis: AnalysisEvidence, measure: int) -> tuple[str, object]:
        own = analysis.measures[measure]
        return measure_named(own.name, self._database, self._language)[0], own.where


def _is_one_event(said: AnalysisFinding, finding: AnalysisFinding, analysis: AnalysisEvidence) -> bool:
    """Odd days restate a change if they go its way and fill most of its period. Fewer days tell when it happened."""
    if said.days or not finding.days:
        return said.days == finding.days
    total = analysis.figure("total", said.measure)
    assert total and total.start and total.end
    is_most = 2 * ((finding.days[1] - finding.days[0]).days + 1) > (total.end - total.start).days + 1
    return is_most and ((said.difference or 0) > 0) == ((finding.difference or 0) > 0)
