"""Who is looking at the page, in which language, and at which project."""

import hashlib
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from qwen_assistant.errors import AssistantError
from qwen_assistant.language.error_wording import for_the_owner
from qwen_assistant.language.messages import InvalidInput, say
from qwen_assistant.language.words import Language
from qwen_assistant.project.project import Project
from qwen_assistant.service.identity import Caller
from qwen_assistant.service.service import AssistantService
from qwen_assistant.sql.guard.access import Role
from qwen_assistant.store.owner import UserInRole
from qwen_assistant.web import browser
from qwen_assistant.web.site import UPLOADS_PROJECT, WebAppState

LANGUAGES: dict[Language, str] = {"zh": "中文", "en": "English"}
# The other choice of project, beside the uploads.
SAMPLE = "sample"


@dataclass(frozen=True)
class VisitorSession:
    """One visitor as every page gets them: their identity, language, project and session state."""

    site: WebAppState
    service: AssistantService
    caller: Caller
    language: Language
    # Raises once the visitor is no longer signed in. Any thread may call it.
    confirm: Callable[[], object]

    @property
    def owner(self) -> UserInRole:
        return self.caller.owner

    @property
    def project(self) -> Project:
        """In the visitor's role."""
        return self.service.view(self.owner.role)

    @property
    def title(self) -> str:
        return self.service.project.settings.name if self.service is self.site.service else self.say("my_data")

    @property
    def key(self) -> tuple[Path, UserInRole]:
        return self.service.project.own_folder, self.owner

    @property
    def state(self) -> dict[str, Any]:
        """The session state for this user in this project."""
        states = st.session_state.setdefault("states", {})
        state: dict[str, Any] = states.setdefault(self.key, {})
        return state

    def cause_of(self, error: AssistantError) -> str:
        """An error's message for this visitor. Only the owner sees one that may name files and hosts."""
        if self.caller.is_admin:
            return for_the_owner(error, self.language)
        if isinstance(error, InvalidInput):
            return error.in_plain_words(self.language)
        return error.plain_wording(self.language) if error.plain_wording else self.say("ask_the_owner")

    def say(self, key: str, /, **values: object) -> str:
        return say(f"web_{key}", self.language, **values)


def visit_of(site: WebAppState, caller: Caller, language: Language, confirm: Callable[[], object]) -> VisitorSession:
    if caller.is_admin and _wants_uploads(site) and site.has_uploads:
        service = site.for_uploads()
        return VisitorSession(
            site, service, Caller(UserInRole(caller.owner.user_id, service.project.role), True), language, confirm
        )
    return VisitorSession(site, site.service, caller, language, confirm)


def _wants_uploads(site: WebAppState) -> bool:
    """The browser's choice, or else the owner's data unless the app was started on a sample by name."""
    if (chosen := browser.recalled("project")) in (UPLOADS_PROJECT, SAMPLE):
        return chosen == UPLOADS_PROJECT
    # Settled once, so that an upload from another browser does not take this one out of its conversation.
    if "opens_uploads" not in st.session_state:
        st.session_state.opens_uploads = site.options.project is None and site.has_uploads
    return bool(st.session_state.opens_uploads)


def local_visit(site: WebAppState, language: Language) -> VisitorSession:
    """Each browser is a user of its own. It is the owner, unless `--role` has asked for a narrower view."""
    secret = browser.recalled("visitor")
    secret = secret if re.fullmatch("[0-9a-f]{32}", secret) else secrets.token_hex(16)
    browser.remember("visitor", secret)
    project = site.service.project
    # The id is shown to the owner and in the audit, so it must not give the cookie away.
    user_id = f"browser-{hashlib.sha256(secret.encode()).hexdigest()[:20]}"
    is_owner = site.options.role is None or project.settings.roles[project.role] == Role()
    return visit_of(site, Caller(UserInRole(user_id, project.role), is_owner), language, confirm=lambda: None)


def chosen_language() -> Language:
    """The switch, then ?lang=, then the last visit's choice, then the browser's own."""
    asked = st.query_params.get("lang")
    if "language" not in st.session_state:
        usual = "zh" if str(st.context.locale).startswith("zh") else "en"
        st.session_state.language = next(
            code for code in (asked, browser.recalled("language"), usual) if code in LANGUAGES
        )
    language: Language = st.session_state.language
    browser.remember("language", language)
    return language
