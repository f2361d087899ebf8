"""Options for reading a file whose content is ambiguous: its encoding, header row, date order and so on."""

import codecs
from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from qwen_assistant.errors import UsageError, one_line

DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal[".", ","]
TotalsOption = Literal["keep", "drop"]
Blanks = Literal["fill", "keep"]
Layout = Literal["reshape", "keep"]


class ReadOptionKeywords(TypedDict, total=False):
    """The keyword arguments that make ReadOptions."""

    table: str | None
    sheet: str | None
    encoding: str | None
    header_row: int | None
    date_order: DateOrder | None
    decimal: DecimalMark | None
    missing: list[str] | None
    totals: TotalsOption | None
    blanks: Blanks | None
    layout: Layout | None


@dataclass(frozen=True)
class ReadOptions:
    table: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    # Counted from 1. With 0, the columns have no names.
    header_row: int | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    # Words that mean "no value" among numbers or dates.
    missing: list[str] | None = None
    totals: TotalsOption | None = None
    blanks: Blanks | None = None
    # With "keep", each sheet is one table, with the columns that it has.
    layout: Layout | None = None

    def __post_init__(self) -> None:
        choices = {
            "date_order": DateOrder,
            "decimal": DecimalMark,
            "totals": TotalsOption,
            "blanks": Blanks,
            "layout": Layout,
        }
        for name, allowed in choices.items():
            if getattr(self, name) not in (None, *get_args(allowed)):
                raise UsageError(f"{flag(name)} must be {' or '.join(map(repr, get_args(allowed)))}.")
        if self.table is not None and not (self.table.strip() and self.table.isprintable()):
            raise UsageError("--table must be a name.")
        if self.header_row is not None and self.header_row < 0:
            raise UsageError("--header-row must be a row's number, or 0 where the columns have no names.")
        if isinstance(self.missing, str):
            raise UsageError("missing must be a list of words.")
        if self.encoding is not None:
            _require_text_encoding(self.encoding)


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _require_text_encoding(name: str) -> None:
    try:
        " ".encode(codecs.lookup(name).name)
    except (LookupError, ValueError):
        raise UsageError(f"Unknown encoding '{one_line(name, limit=40)}'. Try gb18030, big5 or cp1252.") from None
