"""An answer in Jupyter and in pandas."""

import secrets
import warnings
from decimal import Decimal
from typing import Any

import pandas as pd

from qwen_assistant.answer.analysis import AnalysisEvidence
from qwen_assistant.answer.cells import distinct_names
from qwen_assistant.answer.display import markup, pictures
from qwen_assistant.answer.display.blocks import blocks_of
from qwen_assistant.answer.display.characters import encodable
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.evidence import Evidence
from qwen_assistant.answer.tables import TableEvidence
from qwen_assistant.language.words import language_of

# Without these, two dollar signs in a cell would be typeset as mathematics.
_NO_MATHEMATICS = "tex2jax_ignore mathjax_ignore"


def as_html(content: dict[str, Any], question: str) -> str:
    """Self-contained HTML: charts are SVG, so it needs no script or network. `content` is `Answer.to_dict()`."""
    language = language_of(question)
    blocks = (block for entry in content["evidence"] for block in blocks_of(entry, content, language))
    parts = [markup.answer(content, secrets.token_hex(4), language)]
    parts += [_drawn(block) if isinstance(block, Chart) else block for block in blocks]
    layout = "display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6em; max-width: 48em"
    return (
        f'<div class="qa-answer {_NO_MATHEMATICS}" style="{layout}"><style>{markup.STYLE}</style>{"".join(parts)}</div>'
    )


def _drawn(chart: Chart) -> str:
    return f"<div>{markup.note(chart.caption)}{pictures.inline_svg(chart)}</div>"


def as_dataframe(evidence: list[Evidence]) -> pd.DataFrame:
    tables = [item for item in evidence if isinstance(item, TableEvidence)]
    if tables:
        table = tables[-1]
        if table.is_limited:
            advice = "`assistant.sql(frame.attrs['sql'])` gives them all"
            warnings.warn(f"The answer holds {len(table.rows):,} of {table.total_rows:,} rows; {advice}.", stacklevel=3)
        names = distinct_names(list(map(encodable, table.columns)))
        frame = pd.DataFrame({name: _series([_cell(row[n]) for row in table.rows]) for n, name in enumerate(names)})
        frame.attrs |= {"sql": table.sql, "total_rows": table.total_rows}
        return frame
    entries = [item.to_dict() for item in evidence]
    if analyses := [item for item in evidence if isinstance(item, AnalysisEvidence)]:
        rows = [finding.to_dict() for finding in analyses[-1].findings]
        names = [name for name in dict.fromkeys(name for row in rows for name in row) if name != "series"]
        return pd.DataFrame({name: _series([_cell(row.get(name)) for row in rows]) for name in names})
    for key in ("days", "passages"):
        if found := [entry[key] for entry in entries if key in entry]:
            frame = pd.DataFrame([{name: _cell(value) for name, value in row.items()} for row in found[0]])
            return frame.assign(date=pd.to_datetime(frame["date"])) if key == "days" else frame
    return pd.DataFrame()


def _cell(value: Any) -> Any:
    return encodable(value) if isinstance(value, str) else value


def _series(cells: list[Any]) -> pd.Series:
    """Floats, which pandas can plot, unless a digit would be lost."""
    present = [cell for cell in cells if cell is not None]
    are_whole = all(type(cell) is int for cell in cells)
    if are_whole or not present or any(type(cell) not in (int, Decimal) for cell in present):
        return pd.Series(cells)
    is_exact = all(Decimal(repr(float(cell))) == cell for cell in present)
    return pd.Series(cells, dtype=float if is_exact else object)
