"""How large a file of tables may be. Kinds that are read whole into memory have the lower limits."""

from qwen_assistant.ingest.description import SourceError

MAX_STREAMED_BYTES = 20_000_000_000
MAX_JSON_BYTES = 200_000_000
MAX_WORKBOOK_BYTES = 100_000_000
MAX_UNZIPPED_BYTES = 600_000_000
MAX_HTML_BYTES = 50_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 2_000
MAX_JSON_NESTING = 20
MAX_CELL_CHARACTERS = 1_000_000


def require_within(count: int, limit: int, what: str, label: object, advice: str = "Split it.") -> None:
    if count > limit:
        raise SourceError(f"{label} has {count:,} {what}, past the limit of {limit:,}. {advice}")
