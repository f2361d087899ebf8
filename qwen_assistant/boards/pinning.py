"""Finds the calls that give an answer's figures again on any day, with no model.

An answer does not keep its calls, so they are drafted from its evidence, and each draft is run and compared with it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from sqlglot import exp

from qwen_assistant.answer import AnalysisEvidence, ForecastEvidence, TableEvidence, WeatherEvidence
from qwen_assistant.answer.display.sheets import Entry
from qwen_assistant.boards.follow_up_periods import FollowedQuestion
from qwen_assistant.boards.running import answer_to, call_on, periods_in
from qwen_assistant.boards.shown_sql import without_standing_filters
from qwen_assistant.errors import UsageError
from qwen_assistant.forecast.measures import series_for
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import blank, language_of
from qwen_assistant.project.project import Project
from qwen_assistant.sql.approval.refusals import ApprovalRefused, PeriodUnclear
from qwen_assistant.sql.approval.relative_period import moves
from qwen_assistant.sql.approval.wording import to_pin, with_days_written
from qwen_assistant.sql.catalog.period_slots import LAST_YEAR, PREVIOUS
from qwen_assistant.store.pins import PinnedCall

# A document's passage does not change from day to day, and an added tool may change something.
_PINNABLE = (TableEvidence.tool, AnalysisEvidence.tool, ForecastEvidence.tool, WeatherEvidence.tool)


def pinnable(answer: dict[str, Any]) -> list[Entry]:
    return [entry for entry in answer.get("evidence", ()) if entry["tool"] in _PINNABLE and "reason" not in entry]


def follow_up_calls(answer: dict[str, Any], followed: FollowedQuestion, project: Project) -> list[PinnedCall] | None:
    """Calls that move with the period of the question that was followed. None where it has none to move with.

    Raises PeriodUnclear if they cannot, so that the follow-up's days are never fixed unasked.
    """
    named = find_periods(answer["question"], followed.asked_on)
    if not named or followed.names_fixed_days:
        return None
    if question := followed.restated(answer["question"]):
        with suppress(ApprovalRefused, InvalidInput):
            return pinned_calls(answer | {"question": question}, followed.asked_on, project)
    unclear = PeriodUnclear("follow_up")
    unclear.fixed_days = tuple((period.start, period.end) for period in named)
    raise unclear


def pinned_calls(
    answer: dict[str, Any], asked_on: date, project: Project, keeps_days: bool = False
) -> list[PinnedCall]:
    """Raises InvalidInput or ApprovalRefused. A PeriodUnclear's `fixed_days` say whether `keeps_days` would do."""
    if not (entries := pinnable(answer)):
        raise InvalidInput("pin_nothing")
    return [_PinnedCallFinder(answer["question"], entry, asked_on, project, keeps_days).call() for entry in entries]


@dataclass(frozen=True)
class _PinnedCallFinder:
    """Finds the call that reproduces one entry of an answer's evidence."""

    question: str
    entry: Entry
    asked_on: date
    project: Project
    keeps_days: bool

    def call(self) -> PinnedCall:
        find: dict[str, Callable[[], PinnedCall | None]] = {
            TableEvidence.tool: self._query,
            AnalysisEvidence.tool: self._analysis,
            ForecastEvidence.tool: self._forecast,
            WeatherEvidence.tool: self._weather,
        }
        if (found := find[self.entry["tool"]]()) is None:
            raise InvalidInput("pin_needs_model")
        return replace(found, chart=self.entry.get("chart"))

    def _query(self) -> PinnedCall | None:
        # A verified query is not reviewed, and its owner may mend it later, so it is found by its wording each time.
        if self.entry["method"] == "verified" and (worded := self._query_by_wording()):
            return worded
        try:
            slotted = self._query_with_slots()
        except ApprovalRefused:
            if worded := self._query_by_wording():
                return worded
            raise
        again = self._again(slotted)
        if again and _labelling(again) == _labelling(self.entry):
            return slotted
        # The rules know more of their result's columns than the SQL tells.
        units = [field["unit"] for field in self.entry["fields"]]
        return self._query_by_wording() or (replace(slotted, units=units) if again else None)

    def _query_with_slots(self) -> PinnedCall:
        if (tables := self.project.tables) is None:
            raise ApprovalRefused("no_database")
        spans = [(each["start"], each["end"]) for each in self.entry["periods"]]
        sql = without_standing_filters(self.entry["sql"], tables.database)
        question, sql, period = to_pin(self._about(spans), sql, self.asked_on, tables, self.keeps_days)
        question = self._with_unnamed_days(question, spans)
        # The SQL already leaves out whichever rows the answer did.
        arguments = {"sql": sql, "all_rows": True}
        return PinnedCall(
            TableEvidence.tool, question, arguments, period.span[0] if period else None, method=self.entry["method"]
        )

    def _query_by_wording(self) -> PinnedCall | None:
        if self.keeps_days or self.entry["method"] == "generated":
            return None
        return self._first([PinnedCall(TableEvidence.tool, self.question)], lambda entry: entry["sql"])

    def _analysis(self) -> PinnedCall | None:
        entry, first = self.entry, self.entry["measures"][0]
        arguments: dict[str, Any] = {"kind": entry["kind"]}
        if len({measure["measure"] for measure in entry["measures"]}) == 1:
            arguments["measure"] = first["measure"]
        # With several currencies, each measure has a filter of its own besides the call's.
        shared = first["where"].items()
        arguments["where"] = {k: v for k, v in shared if all(own["where"].get(k) == v for own in entry["measures"])}
        draft = PinnedCall(AnalysisEvidence.tool, self.question, arguments)
        named = periods_in(self.question, draft.tool, self.asked_on)
        own = [period for period in named if period.start.isoformat() == entry["start"]][:1]
        moving = [replace(draft, period_at=period.span[0]) for period in own] if named else [draft]
        if entry["kind"] == "change":
            moving += [replace(call, base_span=span) for call in moving if named for span in (PREVIOUS, LAST_YEAR)]
        if not self.keeps_days and (found := self._first(moving, _days_analysed)):
            return found
        if named and moves(self.question, self.asked_on) and not self.keeps_days:
            unclear = PeriodUnclear("several_periods") if named[1:] else PeriodUnclear("form", words=named[0].text)
            unclear.fixed_days = ((date.fromisoformat(entry["start"]), date.fromisoformat(entry["end"])),)
            raise unclear
        days = {"start": entry["start"], "end": entry["end"]}
        if entry["kind"] == "change" and (base := _base_of(entry)):
            days |= {"base_start": base["start"], "base_end": base["end"]}
        question = self._with_unnamed_days(with_days_written(self.question, named), [(entry["start"], entry["end"])])
        return self._first([PinnedCall(draft.tool, question, arguments | days)], _days_analysed)

    def _forecast(self) -> PinnedCall | None:
        # A forecast starts from today, so one of an earlier day had other days and another history.
        def gist(entry: Entry) -> object:
            is_todays = self.asked_on == self.project.today
            picked = [figure["kind"] for figure in entry["derived"]]
            return entry["measure"], is_todays and (entry["sql"], [day["date"] for day in entry["days"]], picked)

        return self._first([*self._forecasts(), self._by_wording()], gist)

    def _forecasts(self) -> Iterator[PinnedCall]:
        entry, database, tool = self.entry, self.project.require_database(), ForecastEvidence.tool
        last = date.fromisoformat(entry["days"][-1]["date"])
        periods = [each for each in periods_in(self.question, tool, self.asked_on) if each.end == last]
        history = database.parse(entry["sql"])
        tests = (test for test in history.find_all(exp.In) if not test.find_ancestor(exp.Not))
        where = {_name_of(test.this): [value.name for value in test.expressions] for test in tests}
        picks = [figure["kind"] for figure in entry["derived"] if figure["kind"] in ("lowest", "highest")]
        picking = {"pick": picks[0], "count": len(picks)} if picks else {}
        columns = dict.fromkeys(map(_name_of, history.find_all(exp.Column)))
        for measure in (*database.catalog.metrics, *database.tables_in(history), *columns) if periods else ():
            with suppress(UsageError):
                if series_for(measure, where, database, language_of(self.question)).column.name == entry["measure"]:
                    arguments = {"measure": measure, "where": where, **picking}
                    yield PinnedCall(tool, self.question, arguments, periods[0].span[0])

    def _weather(self) -> PinnedCall | None:
        def gist(entry: Entry) -> object:
            is_todays = self.asked_on == self.project.today
            return {(day["location"], is_todays and day["date"]) for day in entry["days"]}

        return self._first([self._by_wording()], gist)

    def _by_wording(self) -> PinnedCall:
        return PinnedCall(self.entry["tool"], self.question)

    def _about(self, spans: list[tuple[str, str]]) -> str:
        """The question, less the periods that belong to its other parts or to the questions that it follows."""

        def is_own(period: Period) -> bool:
            return any(start <= period.end.isoformat() and period.start.isoformat() <= end for start, end in spans)

        named = periods_in(self.question, TableEvidence.tool, self.asked_on)
        others = [period.span for period in named if not is_own(period)]
        return blank(self.question, others) if len(others) < len(named) else self.question

    def _with_unnamed_days(self, question: str, spans: list[tuple[str, str]]) -> str:
        """A model may have taken the days from an earlier turn, or from words that code cannot read."""
        if not spans or periods_in(self.question, self.entry["tool"], self.asked_on):
            return question
        if self.keeps_days:
            return f"{question} {', '.join('~'.join(dict.fromkeys(span)) for span in spans)}"
        unclear = PeriodUnclear("unnamed")
        unclear.fixed_days = tuple((date.fromisoformat(start), date.fromisoformat(end)) for start, end in spans)
        raise unclear

    def _first(self, drafts: list[PinnedCall], gist: Callable[[Entry], object]) -> PinnedCall | None:
        return next((call for call in drafts if (again := self._again(call)) and gist(again) == gist(self.entry)), None)

    def _again(self, draft: PinnedCall) -> Entry | None:
        """Runs a draft as of the day of the question, or of today for a forecast, which can start nowhere else."""
        day = self.project.today if draft.tool == ForecastEvidence.tool else self.asked_on
        return next(iter(pinnable(answer_to(call_on(day, draft, self.project), self.project).to_dict())), None)


def _labelling(entry: Entry) -> object:
    return entry["periods"], [(field["label"], field["unit"], field["is_measure"]) for field in entry["fields"]]


def _base_of(entry: Entry) -> dict[str, Any] | None:
    return next((figure for figure in entry["derived"] if figure["kind"] == "base"), None)


def _days_analysed(entry: Entry) -> object:
    """The first days of the period and its base. Their last days move with the data, so they are not compared."""
    return entry["start"], (_base_of(entry) or {}).get("start")


def _name_of(column: exp.Expr) -> str:
    return ".".join(filter(None, (column.text("table"), column.name)))
