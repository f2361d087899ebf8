"""What a briefing holds: the overview, the pins, what is odd and why, and the forecast. No model is called."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

from qwen_assistant.answer import AnalysisEvidence, Answer, ForecastEvidence, PreparedToolCall, to_json_value
from qwen_assistant.boards.board import PinBoard
from qwen_assistant.boards.running import answer_to
from qwen_assistant.boards.staleness import stale_tables
from qwen_assistant.briefing.analyses import AnalysisEditor, analysis_in, is_same_analysis
from qwen_assistant.delivery.settings import BriefingPeriod
from qwen_assistant.language.calendar import Days, containing, format_day, format_days
from qwen_assistant.language.messages import quote, say
from qwen_assistant.language.words import Language, has_han, language_of
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import read_catalog_file
from qwen_assistant.sql.review.periods import is_event_table

_DAYS_AHEAD = {"day": 7, "week": 7, "month": 30}


@dataclass(frozen=True)
class BriefingItem:
    title: str
    answers: list[Answer]
    # Why it has no figures, or which limit they have crossed.
    warnings: list[str] = field(default_factory=list)
    # Sentences before its answers, or in their place.
    remarks: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        answers = [answer.to_dict() for answer in self.answers]
        return {"title": self.title, "warnings": self.warnings, "remarks": self.remarks, "answers": answers}


@dataclass(frozen=True)
class BriefingSection:
    # overview, pins, odd or forecast.
    name: str
    title: str
    items: list[BriefingItem]


@dataclass(frozen=True)
class Briefing:
    title: str
    period: BriefingPeriod
    days: Days
    language: Language
    # A sentence for each last day on which some tables stop too soon, and one on what is shown instead.
    staleness: list[str]
    sections: list[BriefingSection]
    footer: str

    def to_dict(self) -> dict[str, Any]:
        sections = [{"name": own.name, "items": [item.to_dict() for item in own.items]} for own in self.sections]
        start, end = to_json_value(list(self.days))
        content = {"title": self.title, "period": self.period, "start": start, "end": end}
        return content | {"staleness": self.staleness, "sections": sections}


def last_period(period: BriefingPeriod, today: date) -> Days:
    return containing(today, period, -1)


def usual_language(project: Project) -> Language:
    """The language of the tables' names, or else of the project's. No database is opened for it."""
    tables = read_catalog_file(project.catalog_file).tables
    names = [next(iter(table.names), name) for name, table in tables.items()]
    return "zh" if any(map(has_han, names)) else language_of(project.settings.name)


def briefing_for(board: PinBoard, period: BriefingPeriod) -> Briefing:
    """The briefing for the last whole day, week or month, as the viewer may see it. Raises if the tables are down."""
    project, language = board.project, board.language
    days = last_period(period, project.today)
    title = say(f"brief_title_{period}", language, name=project.settings.name, days=format_days(*days, language))
    with board.audited(title):
        staleness, analysed = _staleness(project, period, days, language)
        items = _analyses(board, period, analysed) if project.database else {}
    items["pins"] = list(_pins(board, items.get("odd", [])))
    names = [name for name in ("overview", "pins", "odd", "forecast") if items.get(name)]
    sections = [BriefingSection(name, say(f"brief_{name}", language), items[name]) for name in names]
    footer = say("brief_footer", language, day=format_day(project.today, language), role=project.role)
    footer += say("web_invented", language) * project.is_sample
    title += say("brief_title_stale", language) * (analysed != days)
    return Briefing(title, period, days, language, staleness, sections, footer)


def _staleness(project: Project, period: BriefingPeriod, days: Days, language: Language) -> tuple[list[str], Days]:
    """Sentences on stale tables, and the days to analyse: the latest period held, if no table reaches `days`."""
    if (database := project.database) is None:
        return [], days
    tables = database.catalog.tables
    stale = stale_tables(database, tables, days[1])
    sentences = []
    for last in sorted(set(stale.values()), reverse=True):
        names = quote((tables[name].name_in(language, name) for name in stale if stale[name] == last), language)
        sentences.append(say("brief_stale", language, tables=names, day=format_day(last, language)))
    held = (database.days.covered(name) for name in tables if is_event_table(name, database))
    latest = max((span[1] for span in held if span), default=days[1])
    if latest >= days[0] or not stale:
        return sentences, days
    earlier = last_period(period, latest + timedelta(1))
    return [*sentences, say("brief_stale_instead", language, days=format_days(*earlier, language))], earlier


def _analyses(board: PinBoard, period: BriefingPeriod, days: Days) -> dict[str, list[BriefingItem]]:
    project, language = board.project, board.language

    def item(key: str, tool: str, span: Days, **arguments: object) -> BriefingItem:
        dates = {"start": span[0].isoformat(), "end": span[1].isoformat()}
        call = PreparedToolCall(tool, say(f"brief_{key}", language), arguments | dates)
        found = BriefingItem(call.question * (key in ("anomalies", "change")), [])
        with board.noting(found.warnings):
            found.answers.append(answer_to(call, project))
        return found

    overview = item("overview", AnalysisEvidence.tool, days, kind="overview")
    if (found := next(filter(None, map(analysis_in, overview.answers)), None)) is None:
        return {"overview": [overview]}
    # The measures come most important first.
    main = next((measure for measure in found.measures if not measure.is_stale), found.measures[0])
    about = {"measure": main.name, "where": main.where}
    ahead = project.today, project.today + timedelta(_DAYS_AHEAD[period] - 1)
    change = item("change", AnalysisEvidence.tool, days, kind="change", **about)
    change = replace(change, title=say("brief_change_of", language, name=main.column.name))
    odd_days = item("anomalies", AnalysisEvidence.tool, days, kind="anomalies")
    editor = AnalysisEditor(found, project, language)
    # A finding goes where it has its chart, and the overview keeps those that are left.
    for own in (change, odd_days, overview):
        with board.noting(own.warnings):
            _edit(own, editor, language)
    return {
        "overview": [overview],
        "odd": [change, odd_days],
        "forecast": [item("forecast", ForecastEvidence.tool, ahead, **about)],
    }


def _edit(item: BriefingItem, editor: AnalysisEditor, language: Language) -> None:
    for answer in item.answers:
        item.answers[0], is_cut = editor.edited(answer)
        if is_cut and (left := analysis_in(item.answers[0])) and left.kind == "anomalies" and not left.findings:
            item.remarks.append(say("brief_nothing_else_odd", language))


def _pins(board: PinBoard, analyses: list[BriefingItem]) -> Iterator[BriefingItem]:
    """A pin that would repeat one of `analyses` points to it."""
    language = board.language
    for pin in board.pins():
        if result := board.run(pin):
            warnings = [say("pin_broken", language, cause=problem) for problem in result.problems]
            warnings += [result.crossing.summary] if result.crossing else []
            item = BriefingItem(pin.title, [], warnings, [result.fixed_days] * bool(result.fixed_days))
            for answer in result.answers:
                same = (own for own in analyses if any(is_same_analysis(answer, other) for other in own.answers))
                if repeated := next(same, None):
                    item.remarks.append(say("brief_see_below", language, title=repeated.title))
                else:
                    item.answers.append(answer)
            yield item
