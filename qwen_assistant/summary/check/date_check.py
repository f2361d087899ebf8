"""Checks the dates of a sentence against those of the evidence and the question."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from qwen_assistant.language.calendar import each_day
from qwen_assistant.language.periods import Period
from qwen_assistant.summary.check import cues
from qwen_assistant.summary.check.passage_check import PassageChecker
from qwen_assistant.summary.check.sentence import ParsedSentence
from qwen_assistant.summary.figures.dates import covers, ends_of, fixed, supported, weekdays_of
from qwen_assistant.summary.figures.grids import AnalysisGrid, EvidenceGrid


class DateChecker:
    def __init__(
        self,
        grids: list[EvidenceGrid],
        passages: PassageChecker,
        asked: list[ParsedSentence],
        notes: list[ParsedSentence],
        today: date,
    ) -> None:
        """`asked` is the question, and then what each query counted."""
        self._grids = grids
        self._passages = passages
        self._today = today
        self._asked = asked[0].dates
        # The days of the week that a query kept or left out.
        self._weekdays = [period for reading in asked[1:] for period in reading.dates if period.repeats == "week"]
        self._of_grids = [period for grid in grids for period in grid.known_dates]
        # Beside dated rows, a date of the question may have been read another way. An undated figure is "as of today".
        self._known = (self._of_grids or [*self._asked, *[fixed(today, today)] * bool(grids)]) + passages.dates
        self._known += self._weekdays
        self._in_notes = [period for note in notes for period in note.dates]
        self.years = {day.year for period in self._known if not period.repeats for day in (period.start, period.end)}

    def problems(self, sentence: ParsedSentence) -> Iterator[str]:
        dates = list(sentence.dates)
        for first, second in pairwise(sentence.dates):
            gap = sentence.text[first.span[1] : second.span[0]]
            weekday, day = (first, second) if first.repeats == "week" else (second, first)
            if weekday.repeats == "week" != day.repeats and day.start == day.end and re.fullmatch(r"[ (,]{0,2}", gap):
                # The calendar bears a weekday out, even where the evidence does not name it.
                dates = [period for period in dates if period is not weekday]
                falls_on = weekdays_of(day, self._known + self._asked, self._today)
                if falls_on.isdisjoint(range(weekday.start.weekday(), weekday.end.weekday() + 1)):
                    yield f"'{first.text}' is not '{second.text}'."
            elif re.fullmatch(r" ?\(", gap) and not self._agree(first, second):
                yield f"'{first.text}' is not '{second.text}'."
        for written in dates:
            is_known = self._is_known(written) or self._is_a_day_with_no_row(written, sentence)
            if not is_known or (not self._grids and self._passages.is_misplaced(written, sentence)):
                yield f"the date '{written.text}' is not in the evidence, or not for that."
            elif len(dates) == 1 and self._stands_for_longer_time(written, sentence):
                yield f"the figures are for a longer time than '{written.text}'."

    def _is_a_day_with_no_row(self, written: Period, sentence: ParsedSentence) -> bool:
        """As in "nothing was sold on the 6th": inside what was looked up, and given no figure."""
        # An analysis lists only the odd days, so the others have rows.
        grids = (grid for grid in self._grids if grid.dates and not isinstance(grid, AnalysisGrid))
        days = (day for grid in grids for period in grid.periods for day in each_day(period.start, period.end))
        is_denied = cues.DENIAL.search(sentence.gaps, *sentence.clause_at(written.span))
        return bool(is_denied) and any(covers(written, fixed(day, day)) for day in days)

    def _is_known(self, written: Period) -> bool:
        known = self._known + self._in_notes * (written.start == written.end)
        # Where rows are numbered quarters, weeks or weekdays, any of them may be named.
        if written.repeats == "week" and any(grid.numbers for grid in self._grids):
            return True
        if any(covers(period, written) for grid in self._grids if grid.numbers for period in grid.periods):
            return True
        # The question's month, in a year that a row is of.
        if any(covers(asked, written) for asked in self._asked if asked.repeats == "year") and any(
            covers(period, written) for period in self._of_grids if (period.end - period.start).days >= 364
        ):
            return True
        if written.text in ("今天", "today") and not self._grids:
            return True
        # The records end yesterday, so "this year so far" does too.
        if written.start < written.end == self._today and supported(
            replace(written, end=written.end - timedelta(1)), known
        ):
            return True
        return any(written.text == asked.text for asked in self._asked) or bool(supported(written, known))

    def _agree(self, first: Period, second: Period) -> bool:
        firsts, seconds = supported(first, self._known), supported(second, self._known)
        shared = any(covers(second, day) for day in firsts) or any(covers(first, day) for day in seconds)
        if first.start < first.end and second.start < second.end and not first.repeats and self._of_grids:
            # In "next week (22 to 28 June)", each end is the week's, or else that of what was looked up.
            whole = [first, *(period for grid in self._grids for period in grid.periods)]
            ends = [end for period in whole for end in ends_of(period)]
            if second.repeats != "week" and not all(any(covers(own, end) for end in ends) for own in ends_of(second)):
                return False
        are_two_days = first.start == first.end and second.start == second.end and not first.repeats
        return (shared or not (firsts and seconds)) and not (are_two_days and not covers(second, first))

    def _stands_for_longer_time(self, written: Period, sentence: ParsedSentence) -> bool:
        """A month's figure is not its last day's, and an undated one is not today's."""
        if written.start != written.end or not sentence.amounts or self._passages.count:
            return False
        before, after = sentence.text[: written.span[0]], sentence.text[written.span[1] :]
        is_one_end = cues.OPENS_OR_ENDS.search(before) or cues.OPENS_OR_ENDS_AFTER.match(after)
        has_single_days = any(period.start == period.end for period in (*self._of_grids, *self._asked, *self._weekdays))
        return not (is_one_end or has_single_days)
