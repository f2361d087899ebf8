"""Drafts a new project's catalog from a database server."""

from contextlib import closing
from pathlib import Path

from qwen_assistant.ingest.drafting.draft import CatalogDraft
from qwen_assistant.ingest.servers.draft import draft_server
from qwen_assistant.project.env_file import ENV_FILE, change_env_file
from qwen_assistant.project.settings import ProjectSecrets, read_variables
from qwen_assistant.sql.engines.address import PASSWORD_VARIABLE, read_address
from qwen_assistant.sql.engines.engine import DatabaseSettings
from qwen_assistant.sql.engines.server import open_server


def draft_from_server(url: str, folder: Path, time_zone: str) -> tuple[CatalogDraft, list[str]]:
    """A password in the URL is written to the folder's .env."""
    known_password = ProjectSecrets.read(read_variables(Path.cwd())).database
    with closing(open_server(DatabaseSettings(url=url), time_zone, known_password)) as engine:
        draft, notes = draft_server(engine)
    if password := read_address(url).password:
        change_env_file(folder / ENV_FILE, {PASSWORD_VARIABLE: password})
        (folder / ".gitignore").write_text(".env\nindexes/\n")
        notes.append(f"The password is kept in the project's .env, as {PASSWORD_VARIABLE}. Do not share that file.")
    return draft, notes
