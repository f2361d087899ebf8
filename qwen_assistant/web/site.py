"""What all visitors share, opened once for the process."""

import argparse
import atexit
import secrets
import sys
import threading
from dataclasses import dataclass, fields
from pathlib import Path

import streamlit as st
from cachetools import TTLCache

from qwen_assistant.project.creation import create_empty_project
from qwen_assistant.project.project import Project
from qwen_assistant.project.region import region_for
from qwen_assistant.project.service_variables import OWN_PROJECT
from qwen_assistant.project.settings import SETTINGS_FILE, ProjectSettings, load_settings
from qwen_assistant.service.service import AssistantService
from qwen_assistant.service.warm_up import warm_up
from qwen_assistant.store.settings import DAY_SECONDS

SIGN_IN_SECONDS = 7 * DAY_SECONDS
UPLOADS_PROJECT = OWN_PROJECT
_MAX_SIGN_INS = 10_000
# A model on a CPU takes seconds to begin, and a person, unlike a program, sees the step and can stop it.
_LEAST_PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class WebAppOptions:
    """The app's command-line flags."""

    project: str | None
    model: str | None
    today: str | None
    role: str | None
    routing_mode: str | None
    auth: bool

    @classmethod
    def given(cls) -> "WebAppOptions":
        """From what follows `--` in `streamlit run`."""
        parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
        for name in (field.name for field in fields(cls)):
            parser.add_argument(f"--{name.replace('_', '-')}", action="store_true" if name == "auth" else "store")
        return cls(**vars(parser.parse_known_args(sys.argv[1:])[0]))


class SignInSessions:
    """Maps a browser's session ticket to its token. The token stays here, and is checked anew for every page."""

    def __init__(self) -> None:
        self._tokens: TTLCache[str, str] = TTLCache(_MAX_SIGN_INS, SIGN_IN_SECONDS)
        self._lock = threading.Lock()

    def begin(self, token: str) -> str:
        ticket = secrets.token_hex(24)
        with self._lock:
            self._tokens[ticket] = token
        return ticket

    def token_of(self, ticket: str) -> str | None:
        with self._lock:
            return self._tokens.get(ticket)

    def end(self, ticket: str) -> None:
        with self._lock:
            self._tokens.pop(ticket, None)


class WebAppState:
    """The state that all sessions share: the project's service, the uploads project and the sign-ins."""

    def __init__(self, options: WebAppOptions) -> None:
        self.options = options
        self.sign_ins = SignInSessions()
        self._uploads: AssistantService | None = None
        self._lock = threading.Lock()
        project = Project(options.project, options.model, options.today, options.role, waits_for_model_choice=True)
        try:
            project.settings.take_flags(options.routing_mode, options.auth)
            self.service = _service_for(project)
            warm_up(self.service)
        except BaseException:
            project.close()
            raise
        atexit.register(self.close)

    @property
    def uploads_folder(self) -> Path | None:
        """The owner's own project beside a sample, which takes no uploads. None if the project is no sample."""
        project = self.service.project
        return project.own_folder.with_name(UPLOADS_PROJECT) if project.is_sample else None

    @property
    def has_uploads(self) -> bool:
        """True from the first import on, even once the last table or document has been removed."""
        if not (self.uploads_folder and (self.uploads_folder / SETTINGS_FILE).exists()):
            return False
        project = self.for_uploads().project
        project.follow_edits()
        return bool(project.settings.documents.folder or project.settings.database)

    def own_settings(self) -> ProjectSettings | None:
        """As written for the project that takes the uploads. Looking does not make that project."""
        folder = self.uploads_folder or self.service.project.own_folder
        return load_settings(folder, {}) if (folder / SETTINGS_FILE).exists() else None

    def for_uploads(self) -> AssistantService:
        folder, main = self.uploads_folder, self.service.project
        if folder is None:
            return self.service
        with self._lock:
            if self._uploads is None:
                if not (folder / SETTINGS_FILE).exists():
                    create_empty_project(folder, UPLOADS_PROJECT, region_for())
                project = Project(folder, self.options.model, self.options.today, waits_for_model_choice=True)
                project.share_models(main)
                # In a shared store, the two projects' conversations and approved queries would mix.
                project.settings.store.url = None
                self._uploads = _service_for(project)
            return self._uploads

    def close(self) -> None:
        atexit.unregister(self.close)
        for service in filter(None, (self._uploads, self.service)):
            service.close()


def _service_for(project: Project) -> AssistantService:
    server = project.settings.server
    server.patience_seconds = max(server.patience_seconds, _LEAST_PATIENCE_SECONDS)
    return AssistantService(project)


@st.cache_resource(show_spinner=False, on_release=WebAppState.close)
def shared_site(options: WebAppOptions) -> WebAppState:
    return WebAppState(options)
