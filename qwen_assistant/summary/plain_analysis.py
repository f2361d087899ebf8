"""An analysis in sentences: the totals, what stands out, and the parts of a change."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from qwen_assistant.answer import AnalysisEvidence, AnalysisFigure, EvidenceLocation
from qwen_assistant.answer.analysis import DerivedKind, Number
from qwen_assistant.language.calendar import format_day, format_days
from qwen_assistant.language.messages import join, say
from qwen_assistant.language.numbers import format_number
from qwen_assistant.language.words import Language, phrase_book
from qwen_assistant.summary.figure_links import linked
from qwen_assistant.summary.lines import TemplateReplyLine, capitalised, format_cell, linked_notes

# A change of less than this share needs no explaining in an overview.
_NOTABLE = 0.03
_SPLITS: list[tuple[DerivedKind, DerivedKind]] = [("volume", "price"), ("mix", "rate")]


def analysis_lines(analysis: AnalysisEvidence, language: Language) -> list[TemplateReplyLine]:
    """The analysis in sentences. Empty if it has no figures, and then its notes say why."""
    measures = [_AnalysisSentences(analysis, position, language) for position in range(len(analysis.measures))]
    if analysis.kind == "change":
        return [TemplateReplyLine(text) for words in measures for text in words.change()]
    totals = [text for words in measures for text in words.totals()]
    found = [measures[finding.measure].finding(n) for n, finding in enumerate(analysis.findings)]
    return [TemplateReplyLine(text) for text in (*totals, *(_listed(found, analysis, language) if totals else ()))]


def analysis_left_to_say(
    analysis: AnalysisEvidence, cells: list[EvidenceLocation], text: str, language: Language
) -> list[TemplateReplyLine]:
    """What a draft that stated these cells must not leave out: the strongest finding, or that there is none."""
    if not analysis.findings:
        return [] if phrase_book("standing_out").find(text) else [TemplateReplyLine(_nothing(analysis, language))]
    is_told = any(cell.finding == 0 for cell in cells)
    return (
        []
        if is_told
        else [TemplateReplyLine(_AnalysisSentences(analysis, analysis.findings[0].measure, language).finding(0))]
    )


def analysis_caveats(analysis: AnalysisEvidence, text: str, language: Language) -> list[str]:
    """The notes to add to a reply, led by the periods unless `text` has given their days."""
    total, base = (analysis.figure(kind) for kind in ("total", "base"))
    days, base_days = (_days_of(own, language) if own else "" for own in (total, base))
    is_told = all(own.replace(" ", "") in text.replace(" ", "") for own in (days, base_days))
    periods = say("analysis_periods" if base else "analysis_period", language, days=days, base=base_days)
    return [*[periods] * bool(total and not is_told), *linked_notes(analysis.notes)]


def analysis_preface(analysis: AnalysisEvidence, language: Language) -> Iterator[str]:
    """What the summarizer is told above the analysis's table."""
    spans = {"this_period": "total", "base_period": "base", "a_year_earlier": "last_year"}
    for column, kind in spans.items():
        if days := dict.fromkeys(f"{own.start} to {own.end}" for own in analysis.derived if own.kind == kind):
            yield f"{column}: {'; '.join(days)}"
    yield "Units: " + "; ".join(f"{own.column.name}: {own.column.unit or 'none'}" for own in analysis.measures)
    if any(finding.days is None for finding in analysis.findings):
        yield "A segment's row stands out: `expected` is what it would be had it moved like the rest."
    for finding in (own for own in analysis.findings if own.days):
        start, end = finding.days or (None, None)
        what = "no data" if finding.kind == "missing" else f"unusually {finding.kind}"
        subject = f"{analysis.measures[finding.measure].column.name} {finding.label}".strip()
        yield f"{subject}, {start}{f' to {end} together' * (start != end)}: {what}."
    if analysis.figure("remainder"):
        yield "Calendar, the segments' gaps and remainder add up to the change; so do volume and price or mix and rate."
    if not analysis.findings:
        yield f"Give the total, and say: {_nothing(analysis, language)}"
    yield from (f"Already told: {note}" for note in analysis.notes)


def _nothing(analysis: AnalysisEvidence, language: Language) -> str:
    return say(f"analysis_nothing_in_{analysis.kind}", language)


def _listed(findings: list[str], analysis: AnalysisEvidence, language: Language) -> list[str]:
    if not findings:
        return [_nothing(analysis, language)]
    return [say("analysis_stands_out", language), *(f"- {finding}" for finding in findings)]


def _days_of(figure: AnalysisFigure, language: Language) -> str:
    assert figure.start and figure.end
    return format_days(figure.start, figure.end, language)


@dataclass(frozen=True)
class _AnalysisSentences:
    """Writes the sentences about one measure of an analysis."""

    analysis: AnalysisEvidence
    measure: int
    language: Language

    def totals(self) -> Iterator[str]:
        if (total := self._figure("total")) is None:
            return
        name = self.analysis.measures[self.measure].column.name
        text = self._say("analysis_total", name=name, days=_days_of(total, self.language), value=self._value("total"))
        if base := self._figure("base"):
            days, move = _days_of(base, self.language), self._move("difference")
            text += self._say("analysis_against", days=days, value=self._value("base"), move=move)
            if self.analysis.kind == "overview" and self._is_mostly_calendar(base):
                text += self._say("analysis_of_which_calendar", value=self._part("calendar"))
        if self._figure("last_year"):
            value, move = self._value("last_year"), self._move("year_difference")
            text += self._say("analysis_against_last_year", value=value, move=move)
        yield capitalised(text) + self._say("analysis_full_stop")

    def change(self) -> Iterator[str]:
        yield from self.totals()
        if not self._figure("difference"):
            return
        if self._figure("calendar"):
            kinds: list[DerivedKind] = [kind for kind in ("days", "weekdays", "holidays") if self._figure(kind)]
            parts = [self._say(f"analysis_part_{kind}") + f" {self._part(kind)}" * (len(kinds) > 1) for kind in kinds]
            yield self._say("analysis_calendar", parts=join(parts, self.language), value=self._part("calendar"))
        own = [n for n, finding in enumerate(self.analysis.findings) if finding.measure == self.measure]
        yield from _listed([self.finding(n) for n in own], self.analysis, self.language)
        for kind in ("new", "lost"):
            if figure := self._figure(kind):
                yield self._say(f"analysis_{kind}_members", by=figure.by, value=self._part(kind))
        # Between the two totals, it is worth naming only beside another part.
        if (
            len(self.analysis.measures[self.measure].waterfall) > 3
            and (rest := self._figure("remainder"))
            and rest.value
        ):
            yield self._say("analysis_remainder", value=self._part("remainder"))
        for first, second in _SPLITS:
            if (figure := self._figure(first)) and figure.value:
                parts_by_kind: dict[str, str] = {first: self._part(first), second: self._part(second)}
                yield self._say(f"analysis_{first}_and_{second}", by=figure.by, **parts_by_kind)

    def finding(self, position: int) -> str:
        finding, name = self.analysis.findings[position], self.analysis.measures[self.measure].column.name
        figures = {
            field: linked(self._amount(value, field == "difference"), EvidenceLocation(finding=position, field=field))
            for field in ("value", "base", "expected", "difference", "low", "high")
            if (value := getattr(finding, field)) is not None
        }
        subject = self._say("sql_only", name=name, part=finding.label) if finding.label else name
        if finding.days is None:
            subject = finding.label if self.analysis.kind == "change" else capitalised(subject)
            return self._say(f"analysis_{finding.kind}", subject=subject, **figures)
        start, end = finding.days
        days = (
            format_day(start, self.language, weekday=True) if start == end else format_days(start, end, self.language)
        )
        days = days if self.language == "zh" else f"{'On' if start == end else 'From'} {days}"
        return self._say(f"analysis_{finding.kind}", subject=subject, days=days, **figures)

    def _is_mostly_calendar(self, base: AnalysisFigure) -> bool:
        figures = self._figure("calendar"), self._figure("difference")
        calendar, difference = (float(own.value) if own else 0 for own in figures)
        return abs(difference) > _NOTABLE * abs(float(base.value)) and calendar / difference >= 1 / 3

    def _move(self, kind: DerivedKind) -> str:
        figure = self._figure(kind)
        if figure is None or not figure.value:
            return self._say("analysis_level")
        amount = linked(self._amount(abs(Decimal(str(figure.value)))), self._cell(kind))
        move = self._say("analysis_up" if figure.value > 0 else "analysis_down", amount=amount)
        if figure.percent is None:
            return move
        percent = linked(f"{format_number(abs(Decimal(str(figure.percent))))}%", self._cell(kind, "percent"))
        return self._say("analysis_percent", move=move, percent=percent)

    def _value(self, kind: DerivedKind, is_signed: bool = False) -> str:
        figure = self._figure(kind)
        assert figure is not None
        return linked(self._amount(figure.value, is_signed), self._cell(kind))

    def _part(self, kind: DerivedKind) -> str:
        return self._value(kind, is_signed=True)

    def _amount(self, value: Number, is_signed: bool = False) -> str:
        column = self.analysis.measures[self.measure].column
        return "+" * (is_signed and value > 0) + format_cell(value, column, self.language)

    def _figure(self, kind: DerivedKind) -> AnalysisFigure | None:
        return self.analysis.figure(kind, self.measure)

    def _cell(self, kind: DerivedKind, field: str = "value") -> EvidenceLocation:
        kinds = [(figure.kind, figure.measure) for figure in self.analysis.derived]
        return EvidenceLocation(derived=kinds.index((kind, self.measure)), field=field)

    def _say(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)
