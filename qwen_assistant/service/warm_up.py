"""Loads at the start what the first questions would otherwise wait for."""

import logging
import threading

from qwen_assistant.agent.readers import why_passed_on
from qwen_assistant.errors import DatabaseUnreachable, ModelError
from qwen_assistant.language.words import language_of
from qwen_assistant.service.service import AssistantService

log = logging.getLogger(__name__)

_ANY_QUESTIONS = ("上个月一共有多少", "How many were there last month?")


def warm_up(service: AssistantService) -> None:
    """Raises for a fault in the project. The embedded model, which may need a download, starts in the background."""
    roles = service.project.settings.roles if service.settings.authentication else [service.project.role]
    for view in map(service.view, roles):
        try:
            if tables := view.tables:
                for question in _ANY_QUESTIONS:
                    why_passed_on(question, tables, language_of(question))
        except DatabaseUnreachable as error:
            log.warning("%s", error)
    start_models(service)


def start_models(service: AssistantService) -> None:
    """Starts the models in the background."""
    threading.Thread(target=_start_models, args=(service,), daemon=True).start()


def _start_models(service: AssistantService) -> None:
    try:
        for backend in service.project.models_by_job.backends:
            backend.start()
    except ModelError as error:
        log.warning("%s", error)
