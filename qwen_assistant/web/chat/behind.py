"""The rows behind a total that was clicked, under its reply."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from qwen_assistant.answer import ResultColumn, as_decimal
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.exports import as_csv
from qwen_assistant.answer.display.sheets import DisplayTable
from qwen_assistant.answer.display.sources import source_of
from qwen_assistant.errors import AssistantError
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of
from qwen_assistant.sql.behind import listing
from qwen_assistant.sql.behind.totals import figure_of
from qwen_assistant.web import browser, widgets
from qwen_assistant.web.chat.conversation import ChatPageTurn
from qwen_assistant.web.visit import VisitorSession

_ROWS_SHOWN = 100
# A turn's key; then a figure's index, or a cell's evidence, row and column.
_CLICK = re.compile(r"(\w+) (\d{1,6})(?: (\d{1,6}) (\d{1,6}))?")
_LISTENER = """export default ({setTriggerValue}) => {
  const open = (event) => {
    const total = event.target.closest?.("[data-rows]");
    const turn = total?.closest('[class*="st-key-turn_"]')?.className.match(/st-key-turn_(\\w+)/);
    // Dragging over a number to copy it ends in a click too.
    const isMeant = event.type === "click" ? getSelection().isCollapsed : ["Enter", " "].includes(event.key);
    if (!turn || !isMeant) return;
    event.preventDefault();
    setTriggerValue("total", `${turn[1]} ${total.dataset.rows}`);
  };
  const kinds = ["click", "keydown"];
  kinds.forEach((kind) => document.addEventListener(kind, open));
  return () => kinds.forEach((kind) => document.removeEventListener(kind, open));
};"""
_SCROLL = "setTimeout(() => document.querySelector('.st-key-behind')?.scrollIntoView({block: 'nearest'}), 100);"


@dataclass
class _RowsBehindPanel:
    turn_key: str
    figure: int | dict[str, Any]
    # Kept, so that a later run of the page runs no query.
    found: listing.RowsBehind | AssistantError | None = None
    headings: list[str] = field(default_factory=list)


def open_clicked(visit: VisitorSession, turns: Iterable[ChatPageTurn]) -> None:
    """One listener serves every figure and cell on the page."""
    clicked = st.components.v2.component("totals", js=_LISTENER)(key="totals", on_total_change=lambda: None).total
    if (click := _CLICK.fullmatch(str(clicked))) and any(turn.key == click[1] for turn in turns):
        numbers = [int(number) for number in click.groups()[1:] if number]
        cell = dict(zip(("evidence", "row", "column"), numbers, strict=False))
        visit.state["behind"] = _RowsBehindPanel(click[1], cell if numbers[1:] else numbers[0])


def offers(visit: VisitorSession, turn: ChatPageTurn) -> tuple[set[int], set[tuple[int, int]]]:
    """As `listing.offers`, worked out once for a turn."""
    if not any("rows" in entry for entry in turn.answer.get("evidence", ())):
        return set(), set()
    known: dict[str, tuple[set[int], set[tuple[int, int]]]] = visit.state.setdefault("offers", {})
    if turn.key not in known:
        try:
            known[turn.key] = listing.offers(visit.project.require_database(), turn.answer)
        except AssistantError:
            known[turn.key] = set(), set()
    return known[turn.key]


def show(visit: VisitorSession, turn: ChatPageTurn) -> None:
    opened: _RowsBehindPanel | None = visit.state.get("behind")
    if not opened or opened.turn_key != turn.key:
        return
    if opened.found is None:
        try:
            found = visit.service.rows_behind(visit.owner, turn.answer, opened.figure, _ROWS_SHOWN)
            opened.headings = listing.headings(found, visit.project.require_database(), language_of(turn.question))
            opened.found = found
        except AssistantError as error:
            opened.found = error
    with st.container(key="behind", border=True):
        if isinstance(opened.found, AssistantError):
            widgets.problem(say("behind_failed", visit.language), visit.cause_of(opened.found))
        else:
            _show_rows(turn, opened.figure, opened.found, opened.headings)
        with st.container(horizontal=True, vertical_alignment="center"):
            if isinstance(opened.found, listing.RowsBehind):
                _show_download(visit, turn, opened.figure, opened.found)
            label = say("behind_close", visit.language)
            st.button(label, "close_behind", on_click=lambda: visit.state.pop("behind", None), type="tertiary")
        browser.run_script(f"/* {id(opened)} */ {_SCROLL}")


def _show_rows(
    turn: ChatPageTurn, figure: int | dict[str, Any], found: listing.RowsBehind, headings: list[str]
) -> None:
    language = language_of(turn.question)
    source = source_of(figure_of(turn.answer, figure), turn.answer, language)[0]
    widgets.note(say("behind_title", language, source=source), "reading")
    widgets.note(found.caption(len(found.rows), language), "note" if found.matches else "notice")
    # Another whole number may be an id or a year, which takes no commas.
    fields = [
        ResultColumn(name, is_measure=(n == 0 and found.kind not in ("rows", "distinct")) or _has_fractions(found, n))
        for n, name in enumerate(headings)
    ]
    rows = [tuple("" if cell is None else cell for cell in row) for row in found.rows]
    if rows:
        st.html(markup.table(DisplayTable(fields, rows, found.total_rows), language))
    st.html(markup.folded("SQL", found.sql))


def _has_fractions(found: listing.RowsBehind, column: int) -> bool:
    return any(as_decimal(row[column]) is not None and type(row[column]) is not int for row in found.rows)


def _show_download(
    visit: VisitorSession, turn: ChatPageTurn, figure: int | dict[str, Any], found: listing.RowsBehind
) -> None:
    database = visit.project.settings.database
    if database and found.total_rows > database.max_rows:
        widgets.note(visit.say("too_many_rows", limit=f"{database.max_rows:,}"))
        return

    def make() -> bytes:
        # No run of the page comes before a download.
        visit.confirm()
        is_whole = found.total_rows <= len(found.rows)
        whole = found if is_whole else visit.service.rows_behind(visit.owner, turn.answer, figure, None)
        return as_csv(whole.columns, whole.rows)

    name, icon = f"rows-{turn.day}-{turn.key}.csv", ":material/download:"
    st.download_button("CSV", make, name, "text/csv", "csv_behind", on_click="ignore", icon=icon, size="small")
