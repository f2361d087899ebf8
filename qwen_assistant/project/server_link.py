"""Points a new project at a database server."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from qwen_assistant.errors import UsageError
from qwen_assistant.ingest.drafting.draft import Draft
from qwen_assistant.ingest.servers.draft import draft_server
from qwen_assistant.project.settings import Keys, read_variables
from qwen_assistant.sql.engines.address import PASSWORD_VARIABLE, is_server_url, read_address
from qwen_assistant.sql.engines.engine import DatabaseSettings
from qwen_assistant.sql.engines.server import open_server


@dataclass(frozen=True)
class ServerLink:
    given_url: str = field(repr=False)

    @property
    def url(self) -> str:
        """Without the password, so that assistant.toml can be shared."""
        return str(read_address(self.given_url))

    def draft(self, folder: Path, time_zone: str) -> tuple[Draft, list[str]]:
        """A password in the URL is written to the folder's .env."""
        known_password = Keys.read(read_variables(Path.cwd())).database
        with closing(open_server(DatabaseSettings(url=self.given_url), time_zone, known_password)) as engine:
            draft, notes = draft_server(engine)
        if password := read_address(self.given_url).password:
            _write_password(password, folder / ".env")
            (folder / ".gitignore").write_text(".env\nindexes/\n")
            notes.append(f"The password is kept in the project's .env, as {PASSWORD_VARIABLE}. Do not share that file.")
        return draft, notes


def server_among(sources: Sequence[str | os.PathLike[str]]) -> ServerLink | None:
    urls = [source for source in sources if isinstance(source, str) and is_server_url(source)]
    if not urls:
        return None
    read_address(urls[0])
    if len(sources) > 1:
        raise UsageError("A server's tables stay on it, so its URL must be the only --db. Make a project for each.")
    return ServerLink(urls[0])


def _write_password(password: str, file: Path) -> None:
    escaped = password.replace("\\", "\\\\").replace("'", "\\'")
    file.touch(mode=0o600)
    file.write_text(f"{PASSWORD_VARIABLE}='{escaped}'\n", encoding="utf-8")
