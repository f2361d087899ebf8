"""Prompt templates. A missing variable is an error."""

from pathlib import Path

import jinja2

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, **variables: object) -> str:
    return _TEMPLATES.get_template(f"{template}.jinja").render(**variables).strip()
