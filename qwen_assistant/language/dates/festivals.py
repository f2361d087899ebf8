"""Festivals: their names, their day in a given year, the Chinese calendar, and China's official days off."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from borax.calendars.lunardate import LunarDate, TermUtils
from dateutil.easter import easter
from dateutil.relativedelta import MO, SU, TH, relativedelta, weekday

from qwen_assistant.language.calendar import Days

DayInYear = Callable[[int], date]
# The years of the Chinese calendar that are known.
FIRST_YEAR, LAST_YEAR = 1900, 2100


@dataclass(frozen=True)
class Festival:
    day_in: DayInYear
    # Patterns for the day itself.
    names: str
    # Patterns that mean the days off even without 假期: nobody asks for 国庆的客流 and wants one day.
    break_names: str = ""
    # The first year in which China gave days off for it.
    off_since: int | None = None


def lunar_day(year: int, month: int, day: int, leap: bool = False) -> date:
    """A year outside the calendar, or a day that does not exist, is a ValueError."""
    solar: date = LunarDate(year, month, day, int(leap)).to_solar_date()
    return solar


def lunar_month(year: int, month: int, leap: bool = False) -> Days:
    try:
        return lunar_day(year, month, 1, leap), lunar_day(year, month, 30, leap)
    except ValueError:
        return lunar_day(year, month, 1, leap), lunar_day(year, month, 29, leap)


def _fixed(month: int, day: int) -> DayInYear:
    return lambda year: date(year, month, day)


def _lunar(month: int, day: int, shift: int = 0) -> DayInYear:
    return lambda year: lunar_day(year, month, day) + timedelta(shift)


def _late_lunar(month: int, day: int) -> DayInYear:
    """A day at the end of the lunar year belongs to the Spring Festival that it leads up to."""
    return lambda year: lunar_day(year - 1, month, day)


def _nth(month: int, day: weekday, shift: int = 0) -> DayInYear:
    edge = 31 if day.n and day.n < 0 else 1
    return lambda year: date(year, month, 1) + relativedelta(day=edge, weekday=day) + timedelta(shift)


def _from_easter(shift: int) -> DayInYear:
    return lambda year: easter(year) + timedelta(shift)


def _term(name: str) -> DayInYear:
    """The day of 清明, 冬至 or another of the 24 solar terms."""
    return lambda year: TermUtils.nth_term_day(year, term_name=name)


_S = "(?:'?s|s')?"
# 五一 and 十一 are also numbers, and 五一路 is a street.
_NOT_A_NUMBER = "(?<![第一二三四五六七八九十百千零双])"
_AS_A_HOLIDAY = "(?=期间|假|长假|小长假|黄金周|当天|那天|放假)"

FESTIVALS = {
    "new_year": Festival(_fixed(1, 1), rf"元旦节?|新年|yuandan|new year{_S} day|new year'?s|new year", off_since=2001),
    "spring_festival": Festival(
        _lunar(1, 1),
        "(?:农历|中国)新年|(?:chinese|lunar) new year(?:'s)? day",
        "春节|(?<![超不经通难度])过年(?![度初底末均龄销收营])|(?:chinese|lunar) new year|spring festival",
        off_since=2001,
    ),
    "spring_festival_eve": Festival(
        _lunar(1, 1, -1), rf"除夕夜?|大?年三十|大年夜|(?:(?:chinese|lunar) new year{_S}|spring festival) eve"
    ),
    "lantern": Festival(_lunar(1, 15), "元宵节?|lantern (?:festival|day)"),
    "qingming": Festival(
        _term("清明"), "清明节?(?!上河)|(?:qingming|ching ming|tomb[- ]sweeping)(?: festival| day)?", off_since=2008
    ),
    "may_day": Festival(
        _fixed(5, 1),
        rf"(?:五一)?(?:国际)?劳动节|五一节|may day|(?:international )?workers?{_S} day|labour day"
        r"|labor day(?= holiday| break| golden week)",
        rf"{_NOT_A_NUMBER}五一(?![路街广大村共般直定样起些下天个二三四五六七八九十百千万])",
        off_since=2001,
    ),
    "dragon_boat": Festival(_lunar(5, 5), "端午节?|dragon ?boat (?:festival|day)|duanwu(?: festival)?", off_since=2008),
    "qixi": Festival(_lunar(7, 7), "七夕(?:情人)?节?|qixi(?: festival)?"),
    "ghost": Festival(_lunar(7, 15), "中元节|ghost festival"),
    "mid_autumn": Festival(
        _lunar(8, 15),
        "中秋节?|mid[- ]?autumn(?: festival| day|(?= holiday| break))|moon(?:cake)? festival",
        off_since=2008,
    ),
    "double_ninth": Festival(_lunar(9, 9), "重阳节?|(?:double ninth|chongyang) (?:festival|day)"),
    "national_day": Festival(
        _fixed(10, 1),
        "(?:十一)?国庆节|national day",
        rf"(?:十一)?国庆(?![路街])|{_NOT_A_NUMBER}十一(?:{_AS_A_HOLIDAY}|(?<=年十一)(?=[的和与跟比有客收销营人,?]|$))"
        r"|黄金周|golden week",
        off_since=2001,
    ),
    "winter_solstice": Festival(_term("冬至"), "冬至(?!今)|winter solstice"),
    "laba": Festival(_late_lunar(12, 8), "腊八节?(?![粥蒜])|laba festival"),
    "valentine": Festival(_fixed(2, 14), rf"情人节|(?:(?:saint|st\.?) )?valentine{_S} day|valentine'?s"),
    "girls": Festival(_fixed(3, 7), rf"女生节|girl{_S} day"),
    "women": Festival(_fixed(3, 8), rf"(?:三八)?(?:国际)?妇女节|三八节|女神节|(?:international )?women{_S} day"),
    "arbor": Festival(_fixed(3, 12), "植树节|tree[- ]planting day"),
    "saint_patrick": Festival(_fixed(3, 17), rf"(?:saint|st\.?) patrick{_S} day"),
    "april_fools": Festival(_fixed(4, 1), rf"愚人节|april fool{_S}(?: day)?"),
    "earth": Festival(_fixed(4, 22), "(?:世界)?地球日|earth day"),
    "youth": Festival(_fixed(5, 4), "(?:五四)?青年节|youth day"),
    "children": Festival(_fixed(6, 1), rf"(?:六一)?(?:国际)?儿童节|六一节|六一{_AS_A_HOLIDAY}|children{_S} day"),
    "mid_year_sale": Festival(_fixed(6, 18), r"(?<![\d.,])618(?=当天|那天)"),
    "juneteenth": Festival(_fixed(6, 19), "juneteenth"),
    "party": Festival(_fixed(7, 1), "(?:七一)?建党节"),
    "independence": Festival(_fixed(7, 4), "independence day"),
    "army": Festival(_fixed(8, 1), "(?:八一)?建军节|army day"),
    "teachers": Festival(_fixed(9, 10), rf"教师节|teacher{_S} day"),
    "halloween": Festival(_fixed(10, 31), "万圣[节夜]|hallowe'?en"),
    "all_saints": Festival(_fixed(11, 1), rf"all saint{_S} day"),
    "singles": Festival(
        _fixed(11, 11), r"双(?:十一|11(?!\d))|光棍节|single(?:'?s|s') day|double (?:eleven|11)(?: festival)?"
    ),
    "veterans": Festival(_fixed(11, 11), rf"veteran{_S} day"),
    "double_twelve": Festival(_fixed(12, 12), r"双(?:十二|12(?!\d))|double (?:twelve|12)"),
    "christmas_eve": Festival(_fixed(12, 24), "平安夜|圣诞夜|(?:christmas|xmas) eve"),
    "christmas": Festival(
        _fixed(12, 25), "圣诞节?(?![树帽老])|(?:christmas|xmas)(?: day)?(?! (?:tree|card|light|gift|island))"
    ),
    "boxing": Festival(_fixed(12, 26), "boxing day"),
    "new_year_eve": Festival(_fixed(12, 31), rf"跨年夜|跨年(?=那天|当天|那晚|当晚|人)|new year{_S} eve"),
    "martin_luther_king": Festival(_nth(1, MO(3)), r"(?:mlk|martin luther king(?:,? jr\.?)?) day"),
    "presidents": Festival(_nth(2, MO(3)), rf"president{_S} day|washington{_S} birthday"),
    "mothers": Festival(_nth(5, SU(2)), rf"母亲节|mother{_S} day"),
    "memorial": Festival(_nth(5, MO(-1)), "memorial day"),
    "fathers": Festival(_nth(6, SU(3)), rf"父亲节|father{_S} day"),
    "us_labor": Festival(_nth(9, MO(1)), "labor day(?! holiday| break| golden week)"),
    "columbus": Festival(_nth(10, MO(2)), "columbus day"),
    "thanksgiving": Festival(_nth(11, TH(4)), "感恩节|thanks ?giving(?: day)?"),
    "black_friday": Festival(_nth(11, TH(4), 1), "黑色星期五|黑五(?!类)|black friday"),
    "cyber_monday": Festival(_nth(11, TH(4), 4), "网络星期一|cyber monday"),
    "ash_wednesday": Festival(_from_easter(-46), "ash wednesday"),
    "palm_sunday": Festival(_from_easter(-7), "palm sunday"),
    "good_friday": Festival(_from_easter(-2), "good friday"),
    "easter": Festival(_from_easter(0), "复活节|easter(?: sunday| day)?(?! egg| island)"),
    "easter_monday": Festival(_from_easter(1), "easter monday"),
}


def festival_days(holiday: str, year: int, means_days_off: bool) -> Days:
    """The days off if they are meant and known, or else the day itself."""
    day = FESTIVALS[holiday].day_in(year)
    return (days_off(holiday, year) if means_days_off else None) or (day, day)


@cache
def days_off(holiday: str, year: int) -> Days | None:
    """China's unbroken run of days off around a festival, or None if it has none or the year's are not announced."""
    festival = FESTIVALS[holiday]
    if festival.off_since is None or year < festival.off_since:
        return None
    # Imported late: it takes a tenth of a second, and few questions need it.
    from holidays.countries.china import China, ChinaStaticHolidays

    if year not in ChinaStaticHolidays.special_public_holidays:
        return None
    china = China(years=range(year - 1, year + 2))
    start = end = festival.day_in(year)
    while not china.is_working_day(start - timedelta(1)):
        start -= timedelta(1)
    while not china.is_working_day(end + timedelta(1)):
        end += timedelta(1)
    return start, end
