"""The evidence under a reply."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from qwen_assistant.answer import (
    Answer,
    DataEvidence,
    Failure,
    ForecastEvidence,
    PassageEvidence,
    TableEvidence,
    WeatherEvidence,
    distinct_names,
    passages_of,
    to_text,
)
from qwen_assistant.answer.display.traces import trace_text
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language


def show_evidence(answer: Answer, language: Language) -> None:
    for notice in answer.notices:
        st.text(f"⚠ {notice}")
    passages = passages_of(answer.evidence)
    with st.expander(say(f"evidence_{answer.written_by}", language), expanded=True):
        for item in answer.evidence:
            if isinstance(item, TableEvidence):
                _show_table(item.columns, item.rows)
                st.caption(say(f"query_{item.method}", language, shown=len(item.rows), total=f"{item.total_rows:,}"))
                st.code(item.sql, language="sql", wrap_lines=True)
            elif isinstance(item, PassageEvidence):
                for passage in item.passages:
                    st.text(f"[{passages.index(passage) + 1}] {passage.citation}\n{passage.text}")
            elif isinstance(item, WeatherEvidence):
                days = item.to_dict()["days"]
                keys = list(dict.fromkeys(key for day in days for key in day))
                _show_table(keys, [[day.get(key, "") for key in keys] for day in days])
                st.text("\n".join(item.credits))
            elif isinstance(item, ForecastEvidence):
                days = item.to_dict()["days"]
                _show_table(list(days[0]), [list(day.values()) for day in days])
                st.code(item.sql, language="sql", wrap_lines=True)
            elif isinstance(item, DataEvidence):
                st.text(f"{item.tool}\n{item.text}")
            else:
                st.text(
                    f"{item.tool}: {item.reason if isinstance(item, Failure) else say('no_evidence_used', language)}"
                )
    for item in answer.evidence:
        if isinstance(item, TableEvidence | Failure) and item.trace:
            with st.expander(say("trace_title", language)):
                st.code(trace_text(item.to_dict()["trace"]), language=None, wrap_lines=True)


def _show_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """As text: the browser's numbers would round a 19-digit id, and two columns of one name would become one."""
    cells = [[to_text(value) for value in row] for row in rows]
    st.dataframe(pd.DataFrame(cells, columns=distinct_names(columns)), hide_index=True)
