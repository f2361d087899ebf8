"""Loads at the start what the first questions would otherwise wait for."""

import logging
import threading

from qwen_assistant.errors import AssistantError, DatabaseUnreachable
from qwen_assistant.project.project import Project
from qwen_assistant.service.service import Service

log = logging.getLogger(__name__)

_ANY_QUESTIONS = ("上个月一共有多少", "How many were there last month?")


def warm_up(service: Service) -> None:
    """Raises for a fault in the project. What may take minutes, such as a download, goes on in the background."""
    roles = service.project.settings.roles if service.settings.authentication else [service.project.role]
    views = [service.view(role) for role in roles]
    for view in views:
        try:
            if tables := view.tables:
                for question in _ANY_QUESTIONS:
                    tables.read(question)
        except DatabaseUnreachable as error:
            log.warning("%s", error)
    threading.Thread(target=_load_the_slow_parts, args=(views,), daemon=True).start()


def _load_the_slow_parts(views: list[Project]) -> None:
    try:
        views[0].roster.start()
        for view in views:
            if view.library:
                view.library.search(_ANY_QUESTIONS[0], 1)
    except AssistantError as error:
        log.warning("%s", error)
