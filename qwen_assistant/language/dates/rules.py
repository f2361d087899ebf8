"""The two kinds of rule: one reads words as a mention, and the other extends a mention with the words around it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.dates.mention import Mention
from qwen_assistant.language.dates.period import Repeats
from qwen_assistant.language.dates.vocabulary import Match, unit_of

Resolver = Callable[[Match, date], Days]
Reader = Callable[[Match], Mention | None]
Extender = Callable[[Match, Mention], Mention | None]

_REACH = 60
_SLOT = "\0"


@dataclass
class Pattern:
    """Compiled on first use. One with any character beyond ASCII is tried only on Chinese text."""

    source: str
    # Whether the reply check reads it too. That check compares dates that are written out.
    in_replies: bool

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        # ASCII, so that a word ends where Chinese begins: YTD收入.
        return re.compile(self.source.replace("@", r"\x00"), re.ASCII)

    def applies(self, has_han: bool, is_reply: bool) -> bool:
        return (self.in_replies or not is_reply) and (has_han or self.source.isascii())


@dataclass
class RuleBook:
    _readers: list[tuple[Pattern, Reader]] = field(default_factory=list)
    _extenders: list[tuple[Pattern, frozenset[str], Extender]] = field(default_factory=list)

    def reads(self, *patterns: str, in_replies: bool = False) -> Callable[[Reader], Reader]:
        def register(read: Reader) -> Reader:
            self._readers += [(Pattern(pattern, in_replies), read) for pattern in patterns]
            return read

        return register

    def resolves(
        self,
        *patterns: str,
        kind: str | None = None,
        cycle: Repeats = None,
        unless: Callable[[Match], object] | None = None,
        in_replies: bool = False,
    ) -> Callable[[Resolver], Resolver]:
        """The usual reader. The kind defaults to the group `unit`; a group `anchor` stops the words recurring."""

        def register(resolve: Resolver) -> Resolver:
            @self.reads(*patterns, in_replies=in_replies)
            def read(match: Match) -> Mention | None:
                if unless and unless(match):
                    return None
                repeats = None if match.groupdict().get("anchor") else cycle
                unit = {"run": "day", "weekend": "week"}.get(kind or "")
                return Mention(match.span(), partial(resolve, match), kind or unit_of(match), repeats, unit)

            return resolve

        return register

    def extends(self, *patterns: str, kinds: str = "", in_replies: bool = False) -> Callable[[Extender], Extender]:
        """In these patterns `@` stands for a mention of one of `kinds`, or of any kind."""

        def register(extend: Extender) -> Extender:
            self._extenders += [(Pattern(p, in_replies), frozenset(kinds.split()), extend) for p in patterns]
            return extend

        return register

    def read(self, text: str, has_han: bool, is_reply: bool) -> Iterator[Mention]:
        for pattern, read in self._readers:
            if pattern.applies(has_han, is_reply):
                yield from filter(None, map(read, pattern.compiled.finditer(text)))

    def extend(self, inner: Mention, text: str, has_han: bool, is_reply: bool) -> Iterator[Mention]:
        start, end = inner.span
        before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
        around = before.replace(_SLOT, " ") + _SLOT + after.replace(_SLOT, " ")
        for pattern, kinds, extend in self._extenders:
            if (kinds and inner.kind not in kinds) or not pattern.applies(has_han, is_reply):
                continue
            match = pattern.compiled.search(around)
            if match and (outer := extend(match, inner)):
                yield replace(outer, span=(start - len(before) + match.start(), end + match.end() - len(before) - 1))


RULES = RuleBook()
