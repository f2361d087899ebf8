"""StarRocks, which speaks MySQL's protocol."""

import math
import re
from typing import Any

from qwen_assistant.errors import QueryRefused, QueryTooCostly
from qwen_assistant.sql.engines.engine import StoredColumnType, too_slow
from qwen_assistant.sql.engines.mysql import MySQL
from qwen_assistant.sql.engines.stored_types import SKETCH_READERS

_TIMED_OUT = 5024
_OUT_OF_MEMORY = re.compile(r"Memory of .* exceed limit|exceeds? (?:the )?big query", re.IGNORECASE)
# A sub-select is printed back as the guard wrote it, with the role's filters.
_QUOTED_QUERY = re.compile(r"\(SELECT\b.*|\bSELECT `.*", re.DOTALL)


class StarRocks(MySQL):
    """The driver for StarRocks, which has no read-only transactions and lists no foreign keys."""

    dialect = "starrocks"

    def _prepare(self, cursor: Any) -> None:
        cursor.execute("SET sql_mode = 'ONLY_FULL_GROUP_BY'")
        cursor.execute("SET query_timeout = %s", [math.ceil(self.timeout_seconds)])
        cursor.execute("SET time_zone = %s", [self.time_zone])

    def _refusal(self, code: int, message: str) -> QueryRefused:
        """Most faults have the code of MySQL's syntax error, 1064, so only the text tells them apart."""
        if code == _TIMED_OUT:
            return too_slow(self.timeout_seconds)
        if _OUT_OF_MEMORY.search(message):
            return QueryTooCostly("The query needs more memory or work than the server allows.")
        # The line and column before the cause are those of the guarded statement, which nobody sees.
        stage, _, cause = message.rpartition("Detail message: ")
        cause = _QUOTED_QUERY.sub("…", cause)
        return QueryRefused(f"The query has a syntax error. {cause}" if "syntax error" in stage else cause)

    def keys_query(self) -> None:
        return None

    def column_of(self, native_type: str) -> StoredColumnType:
        sketch = native_type.upper()
        return StoredColumnType(sketch) if sketch in SKETCH_READERS else super().column_of(native_type)
