"""One turn: the question, the reply, its evidence, and what can be done with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qwen_assistant.answer import PreparedToolCall, TableEvidence
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.exports import MAX_EXCEL_ROWS, as_csv, as_excel, has_overlong_cell
from qwen_assistant.answer.display.sheets import Entry, heading, sheet_of
from qwen_assistant.language.words import language_of
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.service import thumbs
from qwen_assistant.store.feedback import MAX_COMMENT_CHARACTERS
from qwen_assistant.web import browser, widgets
from qwen_assistant.web.board import pin_button
from qwen_assistant.web.chat import behind, charts, history
from qwen_assistant.web.chat.conversation import ChatPageTurn
from qwen_assistant.web.visit import VisitorSession

# Takes a question, and perhaps whether to take care over it, and the stored call that answers it.
Ask = Callable[..., None]

_SCROLL_TO_LAST_QUESTION = (
    "for (const delay of [0, 250]) setTimeout(() => "
    "[...document.querySelectorAll('.qa-question')].at(-1)?.scrollIntoView({block: 'start'}), delay);"
)
_FILES = {
    "csv": ("CSV", "text/csv"),
    "xlsx": ("Excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@contextmanager
def frame(turn: ChatPageTurn, is_last: bool) -> Iterator[DeltaGenerator]:
    """Gives the place of the reply's text. It is the same while the reply comes, so that nothing is drawn twice."""
    with st.container(key=f"turn_{turn.key}", gap=None):
        with st.chat_message("user"):
            st.html(markup.question(turn.question))
            if is_last:
                # To the question, not the page's end, so that a long answer is read from its start.
                browser.run_script(f"/* {turn.key} */ {_SCROLL_TO_LAST_QUESTION}")
        with st.chat_message("assistant"):
            yield st.empty()


def show(visit: VisitorSession, turn: ChatPageTurn, place: DeltaGenerator, ask: Ask | None) -> None:
    """Only the last turn has `ask`."""
    answer = turn.answer
    figures, columns = behind.offers(visit, turn)
    place.html(markup.answer(answer, turn.key, language_of(turn.question), figures) if answer else turn.reply_html)
    if columns:
        # Always there, so that what follows keeps its place on the page, and is not drawn again.
        with st.container():
            behind.show(visit, turn)
    again = [{"label": visit.say("ask_again"), "question": turn.question}]
    if choices := answer.get("choices") if answer else again:
        with st.container(horizontal=True):
            for number, choice in enumerate(choices if ask else ()):
                st.button(
                    widgets.label(choice["label"]),
                    f"choice_{turn.key}_{number}",
                    on_click=ask,
                    args=(choice["question"],),
                )
    if follow_ups := answer.get("follow_ups"):
        # Kept when the turn is no longer the last, so that its evidence is not drawn again.
        with st.container(horizontal=True, key=f"follow_ups_{turn.key}"):
            for number, offer in enumerate(follow_ups if ask else ()):
                asked = (offer["question"], False, PreparedToolCall.from_dict(offer))
                st.button(
                    widgets.label(offer["label"]), f"next_{turn.key}_{number}", on_click=ask, args=asked, size="small"
                )
    if turn.has_evidence:
        with st.expander(visit.say(f"evidence_{answer['written_by']}"), expanded=True, type="compact"):
            _show_evidence(visit, turn, columns)
    if ask and _can_be_checked(visit, turn):
        label, arguments = visit.say("ask_carefully"), (answer.get("question", turn.question), True)
        st.button(label, f"careful_{turn.key}", visit.say("ask_carefully_help"), ask, arguments, type="tertiary")
    if answer:
        pin_button.show(visit, turn)
        _show_thumbs(visit, turn)


def table_html(entry: Entry, turn: ChatPageTurn) -> str:
    language = language_of(turn.question)
    sheet = sheet_of(entry, language)
    return markup.table(sheet, language) if sheet and sheet.rows else ""


def _can_be_checked(visit: VisitorSession, turn: ChatPageTurn) -> bool:
    """Whether a single writer's query gave the answer, and a careful run with several writers is available."""
    entries = (entry for entry in turn.answer.get("evidence", ()) if entry["tool"] == TableEvidence.tool)
    is_one_writers = any([step["step"] for step in entry.get("trace", ())][:1] == ["write"] for entry in entries)
    writer = visit.project.models_by_job.model("sql_writer", QuestionUsageTracker()) if is_one_writers else None
    return writer is not None and not writer.profile.weak


def _show_evidence(visit: VisitorSession, turn: ChatPageTurn, listable: set[tuple[int, int]]) -> None:
    evidence = turn.answer["evidence"]
    for number, entry in enumerate(evidence):
        charts.show_entry(visit, turn, entry, f"{turn.key}_{number}", listable)
        _show_downloads(visit, turn, entry, f"{turn.key}_{number}")


def _show_downloads(visit: VisitorSession, turn: ChatPageTurn, entry: Entry, key: str) -> None:
    language = language_of(turn.question)
    sheet, database = sheet_of(entry, language), visit.project.settings.database
    if not (sheet and sheet.rows):
        return
    if database and sheet.total_rows > database.max_rows:
        widgets.note(visit.say("too_many_rows", limit=f"{database.max_rows:,}"))
        return

    def make(kind: str) -> bytes:
        # No run of the page comes before a download.
        visit.confirm()
        rows = sheet.rows
        # An answer holds only the first rows of a long result. For the rest its query is run again, and audited.
        if sheet.total_rows > len(rows):
            rows = visit.service.run(visit.owner, entry["sql"], f"Download of {sheet.total_rows:,} rows").rows
        return (as_csv if kind == "csv" else as_excel)([heading(column, language) for column in sheet.fields], rows)

    fits_excel = sheet.total_rows <= MAX_EXCEL_ROWS and not has_overlong_cell(sheet.rows)
    with st.container(horizontal=True, vertical_alignment="center"):
        for kind, (name, media_type) in _FILES.items():
            is_refused = kind == "xlsx" and not fits_excel
            st.download_button(
                name,
                partial(make, kind),
                f"answer-{turn.day}-{key}.{kind}",
                media_type,
                key=f"{kind}_{key}",
                help=visit.say("too_much_for_excel") if is_refused else None,
                on_click="ignore",
                icon=":material/download:",
                disabled=is_refused,
                size="small",
            )


def _show_thumbs(visit: VisitorSession, turn: ChatPageTurn) -> None:
    key, rated = f"thumb_{turn.key}", thumbs.RatedAnswer.of(visit.owner, turn.day, turn.question, turn.answer)
    if key not in st.session_state:
        given = thumbs.given(visit.service, rated)
        st.session_state[key] = None if given is None else int(given)
    # For each thumb down just given: whether a comment is invited, or has been sent.
    comments = visit.state.setdefault("comments", {})

    def rate() -> None:
        thumb = st.session_state[key]
        with history.reporting(visit, "history_unchanged"):
            thumbs.give(visit.service, rated, None if thumb is None else bool(thumb))
            comments[key] = "invited" if thumb == 0 else ""

    def send_comment() -> None:
        with history.reporting(visit, "history_unchanged"):
            if comment := st.session_state[f"comment_{turn.key}"].strip():
                thumbs.comment_on(visit.service, rated, comment[:MAX_COMMENT_CHARACTERS])
            comments[key] = "sent" if comment else ""

    st.feedback("thumbs", key=key, on_change=rate)
    if comments.get(key) == "sent":
        widgets.note(visit.say("comment_kept"))
    elif comments.get(key) == "invited":
        with (
            st.form(f"comment_form_{turn.key}", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            st.text_input(
                visit.say("comment"), max_chars=MAX_COMMENT_CHARACTERS, key=f"comment_{turn.key}", autocomplete="off"
            )
            st.form_submit_button(visit.say("send_comment"), on_click=send_comment)
