"""The commands of `chat` for past conversations. Each names one by its id, or by its number in the last list."""

import re
import sys
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from qwen_assistant.assistant import QwenAssistant
from qwen_assistant.cli.display import print_json, print_table, printable
from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.store.conversations import Conversation, is_reachable

_PAGE = 20
_TURNS_SHOWN = 3


class ChatHistoryCommands:
    def __init__(self, assistant: QwenAssistant, as_json: bool) -> None:
        self._assistant = assistant
        self._as_json = as_json
        self._search = ""
        # A number goes on meaning the same conversation, whatever is asked or deleted, until the next list.
        self._numbered: list[str] = []

    def show(self, search: str) -> None:
        self._show_page(search.strip(), [])

    def more(self) -> None:
        self._show_page(self._search, self._numbered)

    def open(self, name: str) -> str:
        """Prints a conversation's last turns, and returns its id."""
        conversation_id = self._id_of(name)
        turns = self._assistant.turns(conversation_id, _TURNS_SHOWN)
        if self._as_json:
            print_json({"conversation_id": conversation_id, "turns": turns})
        else:
            print(printable("\n\n".join(f"> {turn['question']}\n{turn['answer']['text']}" for turn in turns)))
        return conversation_id

    def rename(self, argument: str, open_id: str | None) -> None:
        # A bare number may begin a title.
        name, _, title = argument.strip().partition(" ")
        if re.fullmatch("#[0-9]+", name) or is_reachable(name):
            self._assistant.rename_conversation(self._id_of(name), title)
        elif open_id:
            self._assistant.rename_conversation(open_id, argument)
        else:
            raise UsageError("No conversation is open. After /list, use /rename #N TITLE.")
        print("Renamed.", file=sys.stderr)

    def delete(self, name: str) -> str | None:
        """Deletes a conversation and returns its id, or None if the user does not confirm."""
        conversation_id = self._id_of(name)
        if sys.stdin.isatty():
            (last,) = self._assistant.turns(conversation_id, 1)
            question = printable(one_line(last["question"], limit=60))
            print(f"Delete for good the conversation that ends with “{question}”? [y/N] ", end="", file=sys.stderr)
            sys.stderr.flush()
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                return None
        self._assistant.delete_conversation(conversation_id)
        print("Deleted.", file=sys.stderr)
        return conversation_id

    def _show_page(self, search: str, before: Sequence[str]) -> None:
        found = self._assistant.conversations(search, len(before) + _PAGE + 1)
        unseen = [each for each in found if each.id not in before]
        page = list(enumerate(unseen[:_PAGE], len(before) + 1))
        self._search, self._numbered = search, [*before, *(each.id for _, each in page)]
        if self._as_json:
            print_json({"conversations": [{"number": number} | asdict(each) for number, each in page]})
        elif page:
            print_table(["#", "title", "turns", "last asked", "id"], [_row(*entry) for entry in page])
        else:
            print("There are no more." if before else "No conversation was found.", file=sys.stderr)
        if len(unseen) > _PAGE:
            print("/more shows the next.", file=sys.stderr)

    def _id_of(self, name: str) -> str:
        if not (name := name.strip()):
            raise UsageError("Name a conversation, by its number from /list or by its id.")
        if not (number := re.fullmatch("#?([0-9]{1,6})", name)):
            return name
        if not 1 <= int(number[1]) <= len(self._numbered):
            raise UsageError(f"The last list has no number {number[1]}. /list shows one.")
        return self._numbered[int(number[1]) - 1]


def _row(number: int, conversation: Conversation) -> tuple[object, ...]:
    title = f"{one_line(conversation.title)}\n{conversation.excerpt}".strip()
    asked = datetime.fromtimestamp(conversation.updated_at).astimezone()
    return number, title, conversation.turn_count, f"{asked:%Y-%m-%d %H:%M}", conversation.id
