"""The two kinds of rule: one reads words as a mention, and the other extends a mention with the words around it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial

from qwen_assistant.language.calendar import Days
from qwen_assistant.language.dates.mention import DateMention, Repeats
from qwen_assistant.language.dates.triggers import DatePatternPrefilter
from qwen_assistant.language.dates.vocabulary import Match, unit_of
from qwen_assistant.language.words import has_han

Resolver = Callable[[Match, date], Days]
Reader = Callable[[Match], DateMention | None]
Extender = Callable[[Match, DateMention], DateMention | None]

_REACH = 60
_SLOT = "\0"


@dataclass
class DatePattern:
    """Compiled on first use. One with any character beyond ASCII is tried only on Chinese text."""

    source: str
    # Whether the reply check reads it too. That check compares dates that are written out.
    in_replies: bool

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        # ASCII, so that a word ends where Chinese begins: YTD收入.
        return re.compile(self.source.replace("@", r"\x00"), re.ASCII)

    def applies(self, is_chinese: bool, is_reply: bool) -> bool:
        return (self.in_replies or not is_reply) and (is_chinese or self.source.isascii())


@dataclass
class DateRuleBook:
    _readers: list[tuple[DatePattern, Reader]] = field(default_factory=list)
    _extenders: list[tuple[DatePattern, frozenset[str], Extender]] = field(default_factory=list)

    def reads(self, *patterns: str, in_replies: bool = False) -> Callable[[Reader], Reader]:
        def register(read: Reader) -> Reader:
            self._readers += [(DatePattern(pattern, in_replies), read) for pattern in patterns]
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
            def read(match: Match) -> DateMention | None:
                if unless and unless(match):
                    return None
                repeats = None if match.groupdict().get("anchor") else cycle
                unit = {"run": "day", "weekend": "week"}.get(kind or "")
                return DateMention(match.span(), partial(resolve, match), kind or unit_of(match), repeats, unit)

            return resolve

        return register

    def extends(self, *patterns: str, kinds: str = "", in_replies: bool = False) -> Callable[[Extender], Extender]:
        """In these patterns `@` stands for a mention of one of `kinds`, or of any kind."""

        def register(extend: Extender) -> Extender:
            self._extenders += [(DatePattern(p, in_replies), frozenset(kinds.split()), extend) for p in patterns]
            return extend

        return register

    def for_text(self, text: str, is_reply: bool) -> "DateRuleBook":
        """Only the rules that could match in it. The first call must come after the last rule is added."""
        is_chinese, (of_readers, of_extenders) = has_han(text), self._indexes
        readers = (self._readers[position] for position in of_readers.candidates(text))
        extenders = (self._extenders[position] for position in of_extenders.candidates(f"{text} @"))
        return DateRuleBook(
            [rule for rule in readers if rule[0].applies(is_chinese, is_reply)],
            [rule for rule in extenders if rule[0].applies(is_chinese, is_reply)],
        )

    @cached_property
    def _indexes(self) -> list[DatePatternPrefilter]:
        return [DatePatternPrefilter([rule[0].source for rule in rules]) for rules in (self._readers, self._extenders)]

    def read(self, text: str) -> Iterator[DateMention]:
        for pattern, read in self._readers:
            yield from filter(None, map(read, pattern.compiled.finditer(text)))

    def extend(self, inner: DateMention, text: str) -> Iterator[DateMention]:
        start, end = inner.span
        before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
        around = before.replace(_SLOT, " ") + _SLOT + after.replace(_SLOT, " ")
        for pattern, kinds, extend in self._extenders:
            if kinds and inner.kind not in kinds:
                continue
            match = pattern.compiled.search(around)
            if match and (outer := extend(match, inner)):
                yield replace(outer, span=(start - len(before) + match.start(), end + match.end() - len(before) - 1))


RULES = DateRuleBook()
