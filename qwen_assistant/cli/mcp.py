"""The mcp command."""

from argparse import Namespace
from contextlib import closing

from qwen_assistant.add_ons.serving import claim_standard_streams, serve
from qwen_assistant.mcp_server.server import build_server
from qwen_assistant.project.project import Project


def mcp(options: Namespace) -> int:
    with closing(Project(options.project, options.model, options.today)) as local:
        local.settings.take_flags(options.routing_mode)
        # Never `local_role`: what an agent reads goes on to its own model and users.
        with closing(local.for_role(options.role or local.settings.default_role)) as project:
            serve(build_server(project), *claim_standard_streams())
    return 0
