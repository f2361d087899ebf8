"""The chat command: a conversation in the terminal."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from typing import cast, get_args

from prompt_toolkit import PromptSession

from qwen_assistant.answer import AnalysisEvidence, Answer, ChartKind, TableEvidence
from qwen_assistant.assistant import QwenAssistant
from qwen_assistant.cli.display import (
    print_analysis_sql,
    print_evidence,
    print_figures,
    print_follow_ups,
    print_json,
    print_notes,
    print_reply,
    print_sql,
    print_table,
    print_trace,
)
from qwen_assistant.cli.history import ChatHistoryCommands
from qwen_assistant.cli.queries import open_assistant
from qwen_assistant.errors import NotFound, QueryRefused, StoreError, UsageError
from qwen_assistant.language.words import language_of

_HELP = (
    "Ask in Chinese or English. /sql shows the last query, /trace how it was made, /sql QUERY runs one, "
    "/figures shows where each number came from, /rows N lists the rows behind the Nth, "
    "/1 to /3 ask a suggested follow-up, /chart [KIND] FILE saves a picture, "
    "/careful asks the last question again with several writers, /new starts over, /quit leaves.\n"
    "/list shows past conversations, /search WORDS finds some, /more shows the next. /open N goes on with one, "
    "/delete N deletes it, /rename #N TITLE renames it, and /rename TITLE this one."
)
_MAX_ROWS = 100


def chat(options: Namespace) -> int:
    with open_assistant(options) as assistant:
        conversation = _TerminalChat(assistant, options)
        print(_HELP, file=sys.stderr)
        for line in _lines():
            if line in ("/quit", "/exit"):
                break
            try:
                conversation.take(line)
            except (UsageError, QueryRefused, NotFound, StoreError) as error:
                print(f"Error: {error}", file=sys.stderr)
            except KeyboardInterrupt:
                if not sys.stdin.isatty():
                    raise
                print("\nStopped.", file=sys.stderr)
    if conversation.id:
        print(f"To go on later: --conversation {conversation.id}", file=sys.stderr)
    return 0


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from filter(None, map(str.strip, sys.stdin))
        return
    session: PromptSession[str] = PromptSession()
    while True:
        try:
            if line := session.prompt("\n> ").strip():
                yield line
        except (EOFError, KeyboardInterrupt):
            return


class _TerminalChat:
    def __init__(self, assistant: QwenAssistant, options: Namespace) -> None:
        self._assistant = assistant
        self._options = options
        self._history = ChatHistoryCommands(assistant, options.json)
        self._last: Answer | None = None
        self.id: str | None = options.conversation

    def take(self, line: str) -> None:
        command, _, argument = line.partition(" ")
        if command == "/new":
            self._last = self.id = None
            print("New conversation.", file=sys.stderr)
        elif command == "/sql":
            self._run_sql(argument) if argument else self._show_sql()
        elif command in ("/figures", "/rows"):
            self._show_figures(argument.strip() if command == "/rows" else None)
        elif command == "/chart":
            self._save_chart(argument.strip())
        elif command in ("/1", "/2", "/3"):
            self._follow_up(int(command[1]))
        elif command == "/trace":
            if not (self._last and print_trace(self._last)):
                print("The last reply has no trace.", file=sys.stderr)
        elif command == "/careful" and (argument or self._last):
            self._ask(argument or (self._last.question if self._last else ""), careful=True)
        elif command in ("/list", "/search", "/more", "/open", "/rename", "/delete"):
            self._manage_history(command, argument)
        elif command.startswith("/"):
            print("No such command. " * (command not in ("/help", "/careful")) + _HELP, file=sys.stderr)
        else:
            self._ask(line)
        sys.stdout.flush()

    def _manage_history(self, command: str, argument: str) -> None:
        if command == "/more":
            self._history.more()
        elif command == "/open":
            self.id, self._last = self._history.open(argument), None
        elif command == "/rename":
            self._history.rename(argument, self.id)
        elif command == "/delete":
            if (deleted := self._history.delete(argument)) and deleted == self.id:
                self._last = self.id = None
        else:
            self._history.show(argument)

    def _ask(self, question: str, careful: bool = False) -> None:
        options = self._options
        with closing(
            self._assistant.stream(question, self.id, options.routing_mode, careful or options.careful)
        ) as events:
            self._last = print_reply(events, self._options.json)
        self.id = self._last.conversation_id
        if not self._options.json:
            print_evidence(self._last, with_sql=False)
            print_follow_ups(self._last)

    def _follow_up(self, number: int) -> None:
        offers = self._last.follow_ups if self._last else []
        if number > len(offers):
            raise UsageError(f"The last reply offers no follow-up {number}.")
        print_notes([question := offers[number - 1].call.question])
        self._ask(question)

    def _show_sql(self) -> None:
        last = self._last
        ran = [item for item in (last.evidence if last else []) if isinstance(item, TableEvidence | AnalysisEvidence)]
        for item in ran:
            if isinstance(item, TableEvidence):
                print_sql(item)
            elif last:
                print_analysis_sql(item, last)
        if not ran:
            print("The last reply ran no query.", file=sys.stderr)

    def _show_figures(self, number: str | None) -> None:
        """Lists the last reply's figures or, given a number, the rows behind that one."""
        if not (self._last and self._last.figures):
            print("The last reply has no figures.", file=sys.stderr)
        elif number is None:
            print_figures(self._last)
        elif number not in map(str, range(1, len(self._last.figures) + 1)):
            raise UsageError(f"Give a number from 1 to {len(self._last.figures)}, as /figures lists them.")
        else:
            found = self._assistant.rows_behind(self._last, int(number) - 1, _MAX_ROWS)
            if self._options.json:
                print_json(found.to_dict())
            else:
                print_table(found.columns, found.rows)
                print(found.caption(len(found.rows), language_of(self._last.question)))

    def _save_chart(self, argument: str) -> None:
        first, _, rest = argument.partition(" ")
        kind, file = (
            (cast(ChartKind, first), rest.strip()) if rest and first in get_args(ChartKind) else (None, argument)
        )
        if not (self._last and file):
            raise UsageError("After a reply, give /chart FILE.png, or a kind first: /chart pie FILE.png.")
        self._last.save_chart(file, kind)
        print(f"Saved {file}.", file=sys.stderr)

    def _run_sql(self, query: str) -> None:
        result = self._assistant.sql(query)
        print_table(result.columns, result.rows[:_MAX_ROWS])
        if len(result.rows) > _MAX_ROWS:
            print(f"({_MAX_ROWS} of {len(result.rows):,} rows)")
