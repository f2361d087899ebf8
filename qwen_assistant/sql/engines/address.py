"""A database server's URL. No message here quotes it, since it may hold a password."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlencode

from qwen_assistant.errors import UsageError

PASSWORD_VARIABLE = "QWEN_ASSISTANT_DATABASE_PASSWORD"

_PORTS = {"postgresql": 5432, "mysql": 3306, "starrocks": 9030, "trino": 8080}
_OTHER_NAMES = {"postgres": "postgresql", "mariadb": "mysql"}
_SCHEME = re.compile(r"(?:jdbc:)?([a-z][a-z0-9]+)(?:\+\w+)?://", re.IGNORECASE)
_FILE_SCHEMES = ("sqlite", "duckdb")
# People paste passwords unescaped, so the account runs to the last @ that a host follows.
_PARTS = re.compile(
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>\[[\da-fA-F:.]+\]|[\w.-]+)(?::(?P<port>\d{1,5}))?(?:/(?P<database>[^?@]*))?(?:\?(?P<options>.*))?",
    re.DOTALL,
)
_PASSWORD_OPTION = re.compile(r"[?&]password=([^&]*)")
_EXAMPLE = "postgresql://user:password@host:5432/database"


@dataclass(frozen=True)
class DatabaseUrl:
    kind: str
    host: str
    port: int
    database: str
    user: str = ""
    password: str | None = field(default=None, repr=False)
    options: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        """The URL without its password."""
        account = f"{quote(self.user, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        options = f"?{urlencode(self.options, safe='/,')}" if self.options else ""
        return f"{self.kind}://{account}{host}:{self.port}/{quote(self.database)}{options}"

    def require_options(self, *known: str) -> None:
        if unknown := sorted(set(self.options) - set(known)):
            raise UsageError(f"A {self.kind} URL has no option '{unknown[0]}'. Its options are: {', '.join(known)}.")


def is_server_url(text: str) -> bool:
    scheme = _SCHEME.match(text)
    return scheme is not None and scheme[1].lower() not in _FILE_SCHEMES


def read_address(url: str) -> DatabaseUrl:
    scheme = _SCHEME.match(url)
    kind = _OTHER_NAMES.get(scheme[1].lower(), scheme[1].lower()) if scheme else ""
    if scheme is None or kind not in _PORTS:
        known = ", ".join(f"{name}://" for name in (*_PORTS, "mariadb"))
        raise UsageError(f"A database URL must begin with one of: {known}.")
    # Taken out first: an @ in it would be read as the end of the account.
    given = _PASSWORD_OPTION.search(url)
    rest = _PASSWORD_OPTION.sub(lambda found: found[0][0], url[scheme.end() :]) if given else url[scheme.end() :]
    parts = _PARTS.fullmatch(rest)
    port = int(parts["port"] or _PORTS[kind]) if parts else 0
    if parts is None or not 0 < port < 2**16:
        raise UsageError(f"The database URL cannot be read. It should be like {_EXAMPLE}.")
    database = unquote(parts["database"] or "").strip("/")
    if database.count("/") != (kind == "trino") or not database:
        wanted = "/catalog/schema" if kind == "trino" else "/database"
        raise UsageError(f"The database URL must have {wanted} after its host.")
    options = dict(parse_qsl(parts["options"] or ""))
    password = given[1] if given else parts["password"]
    user = options.pop("user", unquote(parts["user"] or ""))
    return DatabaseUrl(kind, parts["host"].strip("[]"), port, database, user, password and unquote(password), options)
