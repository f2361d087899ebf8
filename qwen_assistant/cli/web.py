"""The web command: Streamlit, in this process."""

import logging
import tomllib
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import Any

from streamlit.web import cli as streamlit

from qwen_assistant import web as app
from qwen_assistant.briefing.schedule import scheduling
from qwen_assistant.errors import UsageError
from qwen_assistant.loopback import is_loopback
from qwen_assistant.project.project import Project
from qwen_assistant.project.service_variables import OWN_PROJECT
from qwen_assistant.service.identity import Authenticator
from qwen_assistant.web.site import WebAppOptions

log = logging.getLogger(__name__)

_FOLDER = Path(app.__file__).parent


def web(options: Namespace) -> int:
    folder, is_beside_a_sample = _checked(options)
    chosen = {field.name.replace("_", "-"): getattr(options, field.name) for field in fields(WebAppOptions)}
    own = [f"--{name}" if value is True else f"--{name}={value}" for name, value in chosen.items() if value]
    settings = tomllib.loads((_FOLDER / "streamlit.toml").read_text(encoding="utf-8"))
    settings["server"] |= {"address": options.host, "port": options.port}
    # Streamlit opens the project only for its first visitor, and a briefing must not wait for one.
    with scheduling(folder, options.today, has_own_store=is_beside_a_sample):
        streamlit.main(["run", str(_FOLDER / "__main__.py"), *_flags(settings), "--", *own], standalone_mode=False)
    return 0


def _checked(options: Namespace) -> tuple[Path, bool]:
    """Validates the options before Streamlit starts. Gives the owner's folder, and whether it is beside a sample."""
    if not 0 < options.port < 2**16 or not options.host.strip():
        raise UsageError("--port must be from 1 to 65535, and --host an address such as 127.0.0.1.")
    with closing(Project(options.project, options.model, options.today, options.role)) as project:
        project.settings.take_flags(options.routing_mode, options.auth)
        project.models_by_job  # noqa: B018 - refuses a wrong model setting
        if project.settings.server.authentication or not is_loopback(options.host):
            has_tokens = Authenticator(project).takes_jwt or project.storage.open().api_keys.all()
            advice = (
                "" if has_tokens else " Nobody can yet: `qwen-assistant keys add USER --admin` makes the owner a key."
            )
            log.info("People sign in with an API key or a JWT.%s", advice)
        return project.own_folder.with_name(OWN_PROJECT) if project.is_sample else project.own_folder, project.is_sample


def _flags(settings: dict[str, Any], prefix: str = "--") -> Iterator[str]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flags(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}={str(value).lower() if isinstance(value, bool) else value}"
