"""Reads one .env file, and changes some of its lines."""

import io
import os
from collections.abc import Mapping
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import replacing

ENV_FILE = ".env"


def read_env_file(file: Path) -> dict[str, str]:
    """The file's variables, unstripped. A blank value counts as not set, and a missing file as empty."""
    values = dotenv_values(stream=io.StringIO(_text_of(file), newline=None), interpolate=False)
    return {name: value for name, value in values.items() if value and value.strip()}


def change_env_file(file: Path, changes: Mapping[str, str | None]) -> None:
    """Sets all of them or none; None removes one. Other lines stay. Use within `exclusively`."""
    text = _text_of(file)
    kept = "".join(
        _without_setting(line.original.string) if line.key in changes else line.original.string
        for line in parse_stream(io.StringIO(text, newline=""))
    )
    newline = "\r\n" if "\r\n" in text else "\n"
    added = "".join(f"{name}={_quoted(value)}{newline}" for name, value in changes.items() if value)
    content = kept + newline * bool(kept and not kept.endswith("\n")) + added
    with replacing(file.resolve()) as draft:
        draft.touch(0o600)
        with draft.open("wb") as stream:
            stream.write(content.encode())
            stream.flush()
            os.fsync(stream.fileno())


def _text_of(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig") if file.is_file() else ""
    except (OSError, UnicodeError):
        raise ProjectError(f"{file} cannot be read as UTF-8 text.") from None


def _without_setting(line: str) -> str:
    """The parser counts the blank lines above a setting as part of it."""
    return line[: len(line) - len(line.lstrip("\r\n"))]


def _quoted(value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace("'", "\\'")
    return f"'{escaped}'"
