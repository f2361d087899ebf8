"""Checks a query's numeric literals for any that depend on the question's period."""

import re
from decimal import Decimal

from sqlglot import exp

from qwen_assistant.sql.approval.date_predicates import sides_of, stored_entry
from qwen_assistant.sql.approval.date_slots import compared_in, stands_for_no_date, unchecked_literals
from qwen_assistant.sql.approval.refusals import PeriodUnclear
from qwen_assistant.sql.approval.relative_period import WRITTEN, PeriodValidity, RelativePeriod
from qwen_assistant.sql.catalog.period_slots import DAY_COUNT
from qwen_assistant.sql.database import Database

_NUMBER = re.compile(r"\d{1,18}(?:\.\d*)?")
_BY_DAY = re.compile(r"(?<![a-z])(?:daily|days?|avg|average|mean)(?![a-z])|[日天均]", re.IGNORECASE)
_SURELY_BY_DAY = re.compile(r"(?<![a-z])(?:daily|day)(?![a-z])|[日天]", re.IGNORECASE)
_NAMES_A_PART = re.compile(
    r"(?<![a-z])(?:y|m|q|yr|fy|year|mo|mon|mth|month|qtr|quarter|wk|week|period|dom)(?![a-z])|年[份度]?$|月|季|周次|期间",
    re.IGNORECASE,
)
_WITHIN_A_WEEK = re.compile(r"dow\b|day_?of_?week|weekday|dayname|hour|minute|%[wuaAHM]|AS TIME\)", re.IGNORECASE)
# Here a number is a position, a precision or a scale.
_NO_AMOUNTS = (exp.DataTypeParam, exp.Round, exp.Ordered, exp.Group, exp.Substring, exp.Left, exp.Right, exp.Pad)
_NO_AMOUNTS_EITHER = (exp.SplitPart, exp.Ntile, exp.PercentileCont, exp.PercentileDisc, exp.Quantile, exp.UnixToTime)
# What each such period has the same count of: its months, or its quarters.
_STEADY_COUNTS = {"quarter": (3,), "year": (4, 12)}


def number_in(literal: exp.Literal) -> Decimal | None:
    return Decimal(literal.name) if _NUMBER.fullmatch(literal.name) else None


class DayCountParameterizer:
    """Replaces a count of the period's days with a slot, in place. Raises PeriodUnclear for a doubtful number."""

    def __init__(self, query: exp.Query, asked: RelativePeriod, database: Database, compares: bool) -> None:
        self._query = query
        self._asked = asked
        self._database = database
        self._compares = compares

    def settle(self) -> PeriodValidity:
        found = [(literal, number_in(literal)) for literal in unchecked_literals(self._query)]
        numbers = [(literal, number) for literal, number in found if number and not stands_for_no_date(literal.name)]
        is_alone = sum(number == self._asked.length for _, number in numbers) == 1
        scopes = [PeriodValidity.ANY_PERIOD]
        for literal, number in numbers:
            if self._is_the_day_count(literal, number, is_alone):
                count: exp.Expr = exp.Placeholder(this=DAY_COUNT)
                # PostgreSQL's division of two whole numbers drops the fraction.
                count = exp.paren(count * exp.Literal.number("1.0")) if "." in literal.name else count
                literal.replace(count).meta[WRITTEN] = True
                scopes.append(PeriodValidity.ANY_PERIOD if self._asked.is_over else PeriodValidity.SAME_WORDS)
            elif (scope := self._scope_with(literal, number)) is None:
                raise PeriodUnclear("number", number=literal.name, words=self._asked.period.text)
            else:
                scopes.append(scope)
        return max(scopes)

    def _is_the_day_count(self, literal: exp.Literal, number: Decimal, is_alone: bool) -> bool:
        """Whether it divides a total by the period's length, and the question or the alias says "per day"."""
        asked, (operand, division) = self._asked, _operand(literal)
        if number != asked.length or number == 1 or number in asked.other_numbers:
            return False
        if (
            self._compares
            or asked.has_days_to_come
            or not _is_a_divisor(operand)
            or not division.this.find(exp.AggFunc)
        ):
            return False
        alias = literal.find_ancestor(exp.Alias)
        others = [own for own in (alias or division).find_all(exp.Literal) if number_in(own) == number]
        if len(others) > 1:
            return False
        by_day = _SURELY_BY_DAY if asked.has_one_length else _BY_DAY
        return bool((alias and by_day.search(alias.alias)) or (is_alone and by_day.search(asked.other_words)))

    def _scope_with(self, literal: exp.Literal, number: Decimal) -> PeriodValidity | None:
        """The periods that the query holds for with the number as it is. None if that cannot be told."""
        asked, (operand, user) = self._asked, _operand(literal)
        if isinstance(user, (*_NO_AMOUNTS, *_NO_AMOUNTS_EITHER)):
            return PeriodValidity.ANY_PERIOD
        if test := compared_in(literal):
            return self._scope_of_test(test, number)
        if isinstance(user, exp.Mul | exp.Div | exp.IntDiv):
            return self._scope_of_factor(number, _is_a_divisor(operand))
        if isinstance(user, exp.Limit | exp.Offset | exp.Fetch | exp.Interval):
            if number in asked.other_numbers:
                return PeriodValidity.ANY_PERIOD
            if asked.is_about_its_length(number):
                return None
            # A limit that all of one month's days fit under would cut a year's short.
            return (
                PeriodValidity.ANY_PERIOD
                if number == 1 and not isinstance(user, exp.Interval)
                else PeriodValidity.SAME_UNIT
            )
        if number == 1 and not isinstance(user, exp.Alias):
            return PeriodValidity.ANY_PERIOD
        # Such as a monthly budget.
        return None if asked.may_be_a_part(number) or asked.is_about_its_length(number) else PeriodValidity.SAME_UNIT

    def _scope_of_factor(self, number: Decimal, divides: bool) -> PeriodValidity | None:
        asked = self._asked
        is_a_scale = number == 1 or (number >= 100 and number.normalize().as_tuple().digits == (1,))
        # The rules divide a period that is still running by its days with rows, however few.
        may_count_days = divides and not asked.is_over and not asked.has_one_length and number <= asked.length
        if may_count_days or asked.is_about_its_length(number):
            return None
        if number in asked.other_numbers or (is_a_scale and (number == 1 or number != asked.length)):
            return PeriodValidity.ANY_PERIOD
        if asked.has_one_length or number in _STEADY_COUNTS.get(asked.unit, ()):
            return PeriodValidity.SAME_UNIT
        # Its working days or weekends, its weeks, or its hours.
        is_a_count = (number == int(number) and number <= asked.length) or abs(number * 7 - asked.length) < 1
        return None if is_a_count or number % asked.length == 0 else PeriodValidity.SAME_UNIT

    def _scope_of_test(self, test: exp.Expr, number: Decimal) -> PeriodValidity | None:
        asked, database, term = self._asked, self._database, sides_of(test)[1]
        columns, entry = list(term.find_all(exp.Column)), stored_entry(term, database)
        dates = {own.name for own in columns if (stored := stored_entry(own, database)) and stored.is_date}
        if _WITHIN_A_WEEK.search(term.sql("duckdb")) and not term.find(exp.AggFunc):
            return PeriodValidity.ANY_PERIOD
        is_asked_for = number in asked.other_numbers
        # Between two dates it is a duration.
        if len(dates) == 1:
            return PeriodValidity.SAME_UNIT if is_asked_for and term.find(exp.Count) else None
        if entry and entry.measure == "sum":
            return PeriodValidity.ANY_PERIOD
        if isinstance(test, exp.EQ | exp.In | exp.Between) and any(_NAMES_A_PART.search(c.name) for c in columns):
            return None
        if is_asked_for or (entry and (entry.values or entry.references)):
            return PeriodValidity.ANY_PERIOD
        is_total = term.find(exp.AggFunc, exp.Window) is not None
        if asked.is_about_its_length(number) or (number > 1 and not is_total and asked.may_be_a_part(number)):
            return None
        return PeriodValidity.ANY_PERIOD if entry or number == 1 else PeriodValidity.SAME_UNIT


def _operand(literal: exp.Expr) -> tuple[exp.Expr, exp.Expr]:
    """The literal with any brackets and casts around it, and the expression that uses it."""
    node = literal
    while isinstance(node.parent, exp.Paren | exp.Cast | exp.Neg | exp.Nullif) and node.arg_key == "this":
        node = node.parent
    assert node.parent
    return node, node.parent


def _is_a_divisor(operand: exp.Expr) -> bool:
    return isinstance(operand.parent, exp.Div | exp.IntDiv) and operand.arg_key == "expression"
