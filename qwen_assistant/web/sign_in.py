"""Signing in with the server's API keys and JWTs."""

import streamlit as st

from qwen_assistant.errors import NotAllowed, StoreError, UnknownCaller
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.service.identity import MAX_TOKEN_CHARACTERS, Caller
from qwen_assistant.web import browser, widgets
from qwen_assistant.web.site import SIGN_IN_SECONDS, WebAppState
from qwen_assistant.web.visit import VisitorSession, visit_of


def is_required(site: WebAppState) -> bool:
    return site.service.settings.authentication or not browser.is_on_this_machine()


def visit_by_token(site: WebAppState, language: Language) -> VisitorSession | None:
    """From the form, or from a Bearer header that a proxy adds. A revoked or expired one ends at the next click."""
    ticket, bearer = browser.recalled("ticket"), _bearer()

    def caller() -> Caller:
        return site.service.authenticator.caller(site.sign_ins.token_of(ticket) or bearer)

    try:
        return visit_of(site, caller(), language, caller) if bearer or can_sign_out(site) else None
    except (UnknownCaller, NotAllowed) as error:
        sign_out(site)
        st.session_state.refusal = _refusal(error, language)
        return None


def can_sign_out(site: WebAppState) -> bool:
    return site.sign_ins.token_of(browser.recalled("ticket")) is not None


def sign_out(site: WebAppState) -> None:
    site.sign_ins.end(browser.recalled("ticket"))
    browser.remember("ticket", "", seconds=0)
    for key in set(st.session_state) - {"cookies", "language"}:
        del st.session_state[key]


def show_form(site: WebAppState, language: Language) -> None:
    widgets.heading(say("web_sign_in", language), say("web_sign_in_help", language))
    with st.form("sign_in", clear_on_submit=True):
        st.text_input(say("web_token", language), type="password", key="token", autocomplete="current-password")
        st.form_submit_button(say("web_sign_in", language), type="primary", on_click=_sign_in, args=(site,))
    if refusal := st.session_state.pop("refusal", None):
        widgets.problem(say("web_sign_in_refused", language), refusal)


def _sign_in(site: WebAppState) -> None:
    token = st.session_state.token.strip()[: MAX_TOKEN_CHARACTERS + 1]
    try:
        site.service.authenticator.caller(token)
    except (UnknownCaller, NotAllowed) as error:
        st.session_state.refusal = _refusal(error, st.session_state.language)
    except StoreError:
        st.session_state.refusal = say("web_ask_the_owner", st.session_state.language)
    else:
        browser.remember("ticket", site.sign_ins.begin(token), SIGN_IN_SECONDS)


def _refusal(error: Exception, language: Language) -> str:
    return str(error) if language == "en" else say("web_token_refused", language)


def _bearer() -> str:
    scheme, _, token = st.context.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
