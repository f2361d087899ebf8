"""A festival with a number of days is that many days."""

from datetime import date

import pytest

from qwen_assistant import find_periods


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("国庆七天", "2025-10-01 2025-10-07"),
        ("今年国庆假期7天", "2025-10-01 2025-10-07"),
        ("国庆八天长假", "2025-10-01 2025-10-08"),
        ("国庆假期", "2025-10-01 2025-10-08"),
        ("去年国庆七天", "2024-10-01 2024-10-07"),
        ("2023年国庆八天", "2023-09-29 2023-10-06"),
        ("春节七天", "2025-01-29 2025-02-04"),
        ("去年端午三天", "2024-06-08 2024-06-10"),
    ],
)
def test_the_days_are_as_many_as_are_named(text, days):
    (period,) = find_periods(text, date(2025, 12, 1))
    assert (period.text, f"{period.start} {period.end}") == (text, days)
