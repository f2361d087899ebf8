from decimal import Decimal

import pytest

from qwen_assistant.answer.display.exports import as_csv
from tests.answer.display.test_tables_and_exports import stored, table


@pytest.mark.parametrize(
    ("name", "cells", "shown"),
    [
        ("fee#", [1639.0300000000025, 12.5, 7, None], ["1,639.03", "12.50", "7.00", "—"]),
        ("fee#", [0.1 + 0.2, 1.1 * 3], ["0.3", "3.3"]),
        ("fee#", [1.234, 17 / 3, 1 / 3], ["1.23", "5.67", "0.33"]),
        ("fee#", [12.3125, 0.0123456], ["12.31", "0.01"]),
        ("fee#", [100 / 3, 1 / 300], ["33.333", "0.003"]),
        ("fee#", [1 / 3, 0.5], ["0.333", "0.500"]),
        ("fee#", [0.1 + 0.2 - 0.3, -0.0, 2.5], ["0.0", "0.0", "2.5"]),
        ("fee#", [Decimal("7024226.1500"), Decimal("3.1234")], ["7,024,226.1500", "3.1234"]),
        ("fee#", [1.23e-10, 1.23e20, 1.5e300], ["1.23e-10", "123,000,000,000,000,000,000", "1.5e+300"]),
        ("fee#", [1234567890123456.0, 2**63 - 1], ["1,234,567,890,123,456", "9,223,372,036,854,775,807"]),
        ("year", [2025.0, 2026.0], ["2025", "2026"]),
        ("id", [1234567890123456789, 7], ["1234567890123456789", "7"]),
        ("latitude", [31.230416, 0.1 + 0.2, 1.23e-10], ["31.230416", "0.300000", "1.23e-10"]),
    ],
)
def test_a_column_has_one_number_of_decimals_and_no_noise(name, cells, shown):
    assert stored(table(name, [(cell,) for cell in cells])).shown(0, "en") == shown


def test_a_download_is_not_rounded():
    sheet = stored(table("fee#", [(1 / 3,), (1639.0300000000025,)]))
    assert as_csv(["fee"], sheet.rows).decode("utf-8-sig").split()[1:] == [repr(1 / 3), "1639.0300000000025"]
