"""Finds aliases and texts that spell out a query's period, such as `feb_revenue`, and would be untrue next month."""

import re
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.language.periods import Period, find_periods
from qwen_assistant.language.words import has_han
from qwen_assistant.sql.approval.date_slots import compared_in, stands_for_no_date, unchecked_literals
from qwen_assistant.sql.approval.numbers import number_in
from qwen_assistant.sql.approval.refusals import PeriodUnclear
from qwen_assistant.sql.approval.relative_period import PeriodValidity, RelativePeriod, moves, without
from qwen_assistant.sql.catalog.period_slots import OWN, label_slot
from qwen_assistant.sql.database import Database

_JOINTS = re.compile(r"_+|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{3})(?=\d)")
_YEAR_AND_MONTH = re.compile(r"(?<=\d{4})_(?=\d\d(?!\d))|(?<=\d{4}_\d\d)_(?=\d\d(?!\d))")
_LEFT_OVER = re.compile(r"[(（]\s*[)）]|\b(?:in|for|of)\s*$|^\s*的")
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d[-/.年]\d")
_MAX_CHARACTERS = 200


def results_named(query: exp.Query) -> list[str]:
    """The names that its result's columns may have."""
    return [alias.alias for alias in query.find_all(exp.Alias)] if query.is_star else query.named_selects


class LabelParameterizer:
    """Replaces the period in aliases and texts with a slot, in place. Raises PeriodUnclear where it cannot."""

    def __init__(self, query: exp.Query, asked: RelativePeriod, database: Database, compares: bool) -> None:
        self._query = query
        self._asked = asked
        self._compares = compares
        tables = database.tables_in(query)
        self._stored = {name for table in tables for name in (table.lower(), *database.columns_by_lower_name(table))}
        self._scope = PeriodValidity.ANY_PERIOD

    def settle(self) -> PeriodValidity:
        identifiers = list(self._query.find_all(exp.Identifier))
        for name in dict.fromkeys(own.name for own in identifiers if own.name.lower() in self._stored):
            # As a table for each month has.
            if any(self._is_fixed(period) for period in self._periods_in(_spaced(name))):
                raise self._unclear(name)
        names = [name for name in dict.fromkeys(results_named(self._query)) if name.lower() not in self._stored]
        renamed = {name.lower(): new for name in names if (new := self._with_slot(_spaced(name), name))}
        if len(set(renamed.values())) < len(renamed):
            raise self._unclear(next(iter(renamed)))
        for identifier in identifiers:
            if identifier.name.lower() in renamed:
                identifier.replace(exp.to_identifier(renamed[identifier.name.lower()], quoted=True))
        for literal in unchecked_literals(self._query):
            if literal.is_string and number_in(literal) is None and not stands_for_no_date(literal.name):
                self._settle_text(literal)
        return self._scope

    def _settle_text(self, literal: exp.Literal) -> None:
        text = literal.name
        is_shown = isinstance(literal.parent, exp.Alias | exp.Select | exp.If | exp.Case) and not compared_in(literal)
        # A window may take its order from the text.
        if is_shown and not self._query.find(exp.Window):
            if new := self._with_slot(text, text):
                literal.set("this", new)
            return
        periods = [period for period in self._periods_in(text) if period.repeats != "week"]
        if _DATE.search(text) or self._holds_the_year(text) or any(self._is_fixed(own) for own in periods):
            raise self._unclear(text)
        if periods:
            self._scope = PeriodValidity.SAME_WORDS

    def _with_slot(self, text: str, written: str) -> str | None:
        """The text with a slot for the period that it names. None if it can stay as it is."""
        asked, periods = self._asked, self._periods_in(text)
        spans = {days[0]: span for span, days in reversed(asked.spans.items())}
        fixed = [period for period in periods if self._is_fixed(period)]
        # In a comparison, "last month" may be a name for either side.
        own = [period for period in periods if spans.get((period.start, period.end)) == OWN and not self._compares]
        named = fixed or own
        rest = without(text, named)
        if len(named) > 1 or _DATE.search(rest) or self._holds_the_year(rest):
            raise self._unclear(written)
        for number in set(map(Decimal, re.findall(r"\d{1,8}", without(text, periods)))) - asked.other_numbers - {1}:
            if asked.has_one_length and number == asked.length:
                self._scope = max(self._scope, PeriodValidity.SAME_UNIT)
            elif asked.may_be_a_part(number) or asked.is_about_its_length(number):
                raise self._unclear(written)
        if len(periods) > len(named):
            self._scope = PeriodValidity.SAME_WORDS
        if not named:
            return None
        if (days := (named[0].start, named[0].end)) not in spans:
            raise self._unclear(written)
        rest, slot = " ".join(_LEFT_OVER.sub(" ", rest).split()), label_slot(spans[days])
        return slot if not rest else f"{rest}（{slot}）" if has_han(rest) else f"{rest} ({slot})"

    def _periods_in(self, text: str) -> list[Period]:
        periods = find_periods(text[:_MAX_CHARACTERS], self._asked.asked_on)
        # Beside a longer period, "Friday" is each Friday.
        return [period for period in periods if period.repeats != "week" or self._asked.length <= 2]

    def _is_fixed(self, period: Period) -> bool:
        """Whether `period` is the question's, or near it, in fixed words such as "February" that will go stale."""
        asked = self._asked
        if not period.repeats and moves(period.text, asked.asked_on):
            return False
        is_near = any(period.start <= days[0][1] and days[0][0] <= period.end for days in asked.spans.values())
        return is_near or period.start <= asked.asked_on <= period.end

    def _holds_the_year(self, text: str) -> bool:
        return any(self._asked.may_be_its_year(Decimal(digits)) for digits in re.findall(r"\d{4,14}", text))

    def _unclear(self, text: str) -> PeriodUnclear:
        return PeriodUnclear("label", text=text, words=self._asked.period.text)


def _spaced(name: str) -> str:
    return _JOINTS.sub(" ", _YEAR_AND_MONTH.sub("-", name))
