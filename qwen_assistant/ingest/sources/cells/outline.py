"""Reports that name a group only in its first row, and leave the cells below it blank."""

from collections.abc import Iterator

from qwen_assistant.ingest.description import SourceError
from qwen_assistant.ingest.options import Blanks
from qwen_assistant.ingest.sources.cells.body import CELLS, REGULAR_ROWS, Body
from qwen_assistant.ingest.sources.cells.column import Heading, Reading

MIN_BLANK_SHARE = 0.4


def fill_outline(body: Body, headings: list[Heading], readings: list[Reading], blanks: Blanks | None) -> Iterator[str]:
    """Yields a note for each column that it fills. Only the owner knows whether a blank means "as above"."""
    outer: list[str] = []
    for heading, reading in zip(headings[:-1], readings, strict=False) if blanks != "keep" else ():
        rows, filled, distinct, has_first = body.connection.execute(
            f"SELECT count(*), count({heading.cell}), "
            f"count(DISTINCT [{', '.join([*outer, heading.cell])}]) FILTER ({heading.cell} IS NOT NULL), "
            f"min(number) = min(number) FILTER ({heading.cell} IS NOT NULL) FROM {REGULAR_ROWS}"
        ).fetchall()[0]
        if not filled and not heading.is_written:
            continue
        is_outline = 1 < filled == distinct <= (1 - MIN_BLANK_SHARE) * rows and not reading.is_number
        if not (has_first and filled < rows and (is_outline or (blanks == "fill" and not outer))):
            return
        if blanks is None:
            raise SourceError(
                f"{body.grid.label}: '{heading.name}' is blank in {rows - filled:,} of {rows:,} rows. If a blank "
                "means the same as the row above, give --blanks fill; if it means no value, --blanks keep."
            )
        groups = f"PARTITION BY {', '.join(outer)}" if outer else ""
        body.connection.execute(
            f"UPDATE {CELLS} SET {heading.cell} = above.label FROM (SELECT number AS place, "
            f"last_value({heading.cell} IGNORE NULLS) OVER ({groups} ORDER BY number) AS label FROM {REGULAR_ROWS}) "
            "AS above WHERE number = above.place"
        )
        outer.append(heading.cell)
        yield f"'{heading.name}': {rows - filled:,} blank cells are filled from the row above."
