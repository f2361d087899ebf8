"""The frame around every page: who may see which, and the sidebar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from qwen_assistant.answer.display import markup
from qwen_assistant.errors import AssistantError
from qwen_assistant.language.error_wording import for_the_owner
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.web import browser, sign_in, widgets
from qwen_assistant.web.board import page as board
from qwen_assistant.web.chat import page as chat
from qwen_assistant.web.owner import data, first_run, review, status, uploads
from qwen_assistant.web.owner.catalog import page as catalog
from qwen_assistant.web.owner.settings import page as settings
from qwen_assistant.web.site import UPLOADS_PROJECT, WebAppOptions, shared_site
from qwen_assistant.web.visit import LANGUAGES, SAMPLE, VisitorSession, chosen_language, local_visit

_NAME = "Qwen Assistant"
_STYLE = f"<style>{markup.STYLE}{Path(__file__).with_name('page.css').read_text(encoding='utf-8')}</style>"
_SCRIPT = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
_OWNER_PAGES: dict[str, tuple[Callable[[VisitorSession], None], str]] = {
    "upload": (uploads.show, "upload"),
    "data": (data.show, "database"),
    "catalog": (catalog.show, "menu_book"),
    "review": (review.show, "fact_check"),
    "settings": (settings.show, "settings"),
    "status": (status.show, "monitor_heart"),
}


def main() -> None:
    st.set_page_config(page_title=_NAME, page_icon="💬", initial_sidebar_state=260)
    st.html(_STYLE)
    language = chosen_language()
    try:
        with st.empty(), st.spinner(say("web_opening", language)):
            site = shared_site(WebAppOptions.given())
        visit = sign_in.visit_by_token(site, language) if sign_in.is_required(site) else local_visit(site, language)
    except AssistantError as error:
        # The cause may name files and hosts.
        is_local = browser.is_on_this_machine()
        widgets.problem(
            say("web_cannot_open", language),
            for_the_owner(error, language) if is_local else say("web_ask_the_owner", language),
        )
        return
    browser.send_cookies()
    browser.run_script(_SCRIPT)
    if visit is None:
        st.navigation([st.Page(partial(sign_in.show_form, site, language), title=_NAME, default=True)]).run()
        _language_switch(language)
        return
    page = st.navigation(_pages(visit))
    try:
        with st.sidebar:
            _sidebar(visit)
        page.run()
    except AssistantError as error:
        widgets.problem(visit.say("failed"), visit.cause_of(error))


def _pages(visit: VisitorSession) -> list[st.Page]:
    pages = [st.Page(partial(_chat_page, visit), title=visit.say("page_chat"), icon=":material/chat:", default=True)]
    title, icon = visit.say("page_board"), ":material/dashboard:"
    pages.append(st.Page(partial(board.show, visit), title=title, icon=icon, url_path="board"))
    for name, (show, icon) in _OWNER_PAGES.items() if visit.caller.is_admin else ():
        title = visit.say(f"page_{name}")
        pages.append(st.Page(partial(show, visit), title=title, icon=f":material/{icon}:", url_path=name))
    st.session_state.chat_page = pages[0]
    return pages


def _chat_page(visit: VisitorSession) -> None:
    if visit.caller.is_admin:
        first_run.show(visit)
    chat.show(visit)


def _sidebar(visit: VisitorSession) -> None:
    site = visit.site
    if visit.caller.is_admin and site.has_uploads:
        names = {SAMPLE: site.service.project.settings.name, UPLOADS_PROJECT: visit.say("my_data")}
        st.session_state.project = SAMPLE if visit.service is site.service else UPLOADS_PROJECT
        st.selectbox(
            visit.say("project"),
            names,
            format_func=names.__getitem__,
            key="project",
            on_change=lambda: browser.remember("project", st.session_state.project),
        )
    _language_switch(visit.language)
    if sign_in.is_required(site):
        widgets.note(visit.say("signed_in_as", user=visit.owner.user_id, role=visit.owner.role))
    if sign_in.can_sign_out(site):
        st.button(
            visit.say("sign_out"), icon=":material/logout:", type="tertiary", on_click=sign_in.sign_out, args=(site,)
        )


def _language_switch(language: Language) -> None:
    def switch() -> None:
        st.session_state.language = st.session_state.language_switch
        st.query_params.pop("lang", None)

    st.session_state.language_switch = language
    st.segmented_control(
        "语言 / Language",
        LANGUAGES,
        format_func=LANGUAGES.__getitem__,
        key="language_switch",
        required=True,
        on_change=switch,
        label_visibility="collapsed",
    )
