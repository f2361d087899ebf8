"""The serve command."""

from argparse import Namespace
from contextlib import closing

from qwen_assistant.briefing.schedule import scheduling
from qwen_assistant.project.project import Project
from qwen_assistant.server.listening import listen
from qwen_assistant.server.logs import log_as_json
from qwen_assistant.service.service import AssistantService


def serve(options: Namespace) -> int:
    with closing(Project(options.project, options.model, options.today)) as local:
        settings = local.settings
        settings.take_flags(options.routing_mode, options.auth)
        log_as_json(local.secrets)
        # Never `local_role`, which is for whoever has the project's files.
        with (
            closing(AssistantService(local.for_role(options.role or settings.default_role))) as service,
            scheduling(local.path_of(""), options.today),
        ):
            listen(service, options.host, options.port)
    return 0
