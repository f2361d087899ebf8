"""Which documents a role sees. Where a pattern could be read two ways, the role sees less."""

import posixpath
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import PureWindowsPath

from qwen_assistant.errors import ProjectError, one_line
from qwen_assistant.knowledge.folder import FolderEntry


class DocumentVisibility:
    """A role's glob patterns for the documents that are shown and hidden."""

    def __init__(self, shown: Sequence[str] | None = None, hidden: Sequence[str] = ()) -> None:
        self._shown = None if shown is None else {pattern: _matcher(pattern, widely=False) for pattern in shown}
        self._hidden = {pattern: _matcher(pattern, widely=True) for pattern in hidden}
        self.is_limited = shown is not None or bool(hidden)

    def allows(self, source: str) -> bool:
        is_shown = self._shown is None or any(matches(source) for matches in self._shown.values())
        return is_shown and not any(matches(source) for matches in self._hidden.values())

    def among(self, entries: list[FolderEntry]) -> list[FolderEntry]:
        """The entries that the role sees. A symbolic link is among them only if its target is visible too."""
        if not self.is_limited:
            return entries
        return [entry for entry in entries if self.allows(entry.source) and self.allows(entry.target or entry.source)]

    def idle_patterns(self, entries: list[FolderEntry]) -> list[str]:
        patterns = [*(self._shown or {}).items(), *self._hidden.items()]
        return [pattern for pattern, matches in patterns if not any(matches(entry.source) for entry in entries)]


def _matcher(pattern: str, widely: bool) -> Callable[[str], bool]:
    """Matches a file, or all that a folder holds. `widely`: in any case, and at any depth."""
    from wcmatch import glob

    path = posixpath.normpath(unicodedata.normalize("NFC", pattern.strip()).replace("\\", "/"))
    if not pattern.strip() or PureWindowsPath(path).anchor or path.split("/")[0] == "..":
        raise ProjectError(f"A role's document pattern '{one_line(pattern)}' must be relative to the documents folder.")
    path = "**" if path == "." else path
    # "[2026] pay.xlsx" is a name as well as a pattern.
    readings = [glob.escape(path), path]
    if widely:
        # To hide hr/*.xlsx is to hide hr/old/pay.xlsx too.
        readings = ["**/" + reading.replace("/", "/**/") for reading in readings]
    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX | (glob.IGNORECASE if widely else glob.CASE)
    compiled = glob.compile([*readings, *(f"{reading}/**" for reading in readings)], flags=flags)
    return cache(lambda source: compiled.match(unicodedata.normalize("NFC", source)))
