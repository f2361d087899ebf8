"""Scores `find_periods`, or another library, on Recognizers-Text specs: python -m benchmarks.dates FOLDER"""

import argparse
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

Days = tuple[date, date]
PREFERENCES = {"past": "PastResolution", "future": "FutureResolution"}
# For these the specs give the lunar month and day as if they were Gregorian: 中秋节 on 15 August.
LUNAR = re.compile("[农阴]历|[正腊]月|初[一二三四五六七八九十]|大年|除夕|春节|元宵|端午|中秋|重阳|清明")


@dataclass(frozen=True)
class Case:
    language: str
    sentence: str
    words: str
    today: datetime
    # For each preference, the answers that count as right.
    expected: dict[str, list[Days]]

    @property
    def half(self) -> str:
        return "held-back" if zlib.crc32(self.sentence.encode()) % 2 else "development"


Reader = Callable[[Case, str], list[Days]]


def accepted(resolution: dict[str, str], timex: str) -> list[Days]:
    """The specs end a period on the day after it, but a range between two named days on its last day."""
    if "date" in resolution:
        return [(date.fromisoformat(resolution["date"]),) * 2]
    start, end = date.fromisoformat(resolution["startDate"]), date.fromisoformat(resolution["endDate"])
    return [(start, end - timedelta(1)), *[(start, end)] * timex.startswith("(")]


def load_cases(folder: Path) -> Iterator[Case]:
    """Expressions with a value since 1990, which the specs do not mark as approximate or open-ended."""
    for path in sorted(folder.glob("*/*.json")):
        for spec in json.loads(path.read_text(encoding="utf-8-sig")):
            for result in spec["Results"]:
                value = result.get("Value") or {}
                with suppress(KeyError, ValueError, OverflowError):
                    expected = {name: accepted(value[key], value["Timex"]) for name, key in PREFERENCES.items()}
                    if not value.get("Mod") and expected["past"][0][0].year >= 1990:
                        today = datetime.fromisoformat(spec["Context"]["ReferenceDateTime"][:19])
                        yield Case(path.parent.name, spec["Input"], result["Text"], today, expected)


def read_with_find_periods(case: Case, prefer: str) -> list[Days]:
    from qwen_assistant import find_periods

    return [(period.start, period.end) for period in find_periods(case.sentence, case.today.date(), prefer)]


def read_with_jionlp(case: Case, prefer: str) -> list[Days]:
    import jionlp

    found = []
    for entity in jionlp.ner.extract_time(case.sentence, time_base=case.today, with_parsing=False):
        with suppress(Exception):
            start, end = jionlp.parse_time(entity["text"], time_base=case.today, ret_future=prefer == "future")["time"]
            found.append((date.fromisoformat(start[:10]), date.fromisoformat(end[:10])))
    return found


def read_with_recognizers(case: Case, prefer: str) -> list[Days]:
    from recognizers_date_time import recognize_datetime

    found = []
    for result in recognize_datetime(
        case.sentence, {"Chinese": "zh-cn"}.get(case.language, "en-us"), reference=case.today
    ):
        with suppress(Exception):
            value = result.resolution["values"][0 if prefer == "past" else -1]
            days = (
                {"date": value["value"]}
                if value["type"] == "date"
                else {"startDate": value["start"], "endDate": value["end"]}
            )
            found.append(accepted(days, value["timex"])[0])
    return found


def read_with_dateparser(case: Case, prefer: str) -> list[Days]:
    from dateparser.search import search_dates

    settings = {"RELATIVE_BASE": case.today, "PREFER_DATES_FROM": prefer}
    found = search_dates(case.sentence, ["zh" if case.language == "Chinese" else "en"], settings) or []
    days = [moment.date() for _, moment in found]
    # It finds only moments, so two of them are also tried as a range.
    return [(day, day) for day in days] + [(days[0], days[-1])] if days else []


READERS: dict[str, Reader] = {
    "find_periods": read_with_find_periods,
    "jionlp": read_with_jionlp,
    "recognizers": read_with_recognizers,
    "dateparser": read_with_dateparser,
}


def includes_last_unit(days: Days, spec: Days) -> bool:
    """The specs end "from 2014 to 2018" on 1 January 2018. Whether `days` is that range with its last unit whole."""
    (start, end), last = days, spec[1]
    is_whole_months = last.day == 1 == (end + timedelta(1)).day and end.year == last.year
    is_month_or_year = is_whole_months and (last.month == end.month or (last.month, end.month) == (1, 12))
    return start == spec[0] and (is_month_or_year or (last.weekday() == 0 and end == last + timedelta(6)))


def outcome_of(case: Case, found: dict[str, list[Days]]) -> str:
    if all(set(found[prefer]) & set(expected) for prefer, expected in case.expected.items()):
        return "right"
    if all(
        len(expected) == 2 and any(includes_last_unit(days, expected[1]) for days in found[prefer])
        for prefer, expected in case.expected.items()
    ):
        return "inclusive"
    return "different" if any(found.values()) else "unread"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds Chinese/ and English/")
    parser.add_argument("--reader", choices=READERS, default="find_periods")
    parser.add_argument("--half", choices=["development", "held-back"])
    parser.add_argument("--misses", action="store_true", help="list the expressions that are not right")
    options = parser.parse_args()
    tallies: dict[str, Counter[str]] = {}
    for case in load_cases(options.folder):
        if options.half not in (None, case.half):
            continue
        found = {prefer: READERS[options.reader](case, prefer) for prefer in PREFERENCES}
        right = [prefer for prefer in PREFERENCES if set(found[prefer]) & set(case.expected[prefer])]
        outcome = outcome_of(case, found)
        group = f"{case.language}, lunar" if LUNAR.search(case.words) else case.language
        tallies.setdefault(group, Counter()).update([outcome, "all", *["either"] * bool(right)])
        if options.misses and outcome != "right":
            prefer = next(prefer for prefer in PREFERENCES if prefer not in right)
            wanted, *got = (f"{start}..{end}" for start, end in [case.expected[prefer][0], *found[prefer]])
            print(f"{case.sentence!r} on {case.today.date()}, {prefer}: expected {wanted}, got {got}")
    for group, tally in sorted(tallies.items()):
        print(
            f"{group}: {tally['right']} of {tally['all']} right ({tally['right'] / tally['all']:.1%}),"
            f" {tally['inclusive']} with the last unit included,"
            f" {tally['different']} different, {tally['unread']} unread;"
            f" {tally['either'] / tally['all']:.1%} right under at least one preference"
        )


if __name__ == "__main__":
    main()
