"""Pinned answers. Each holds the tool calls that give its figures, and never the figures."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any, Literal

from qwen_assistant.answer import ChartKind
from qwen_assistant.errors import NotFound, one_line
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.store.connections import StoreConnections, StoreTransaction
from qwen_assistant.store.owner import UserInRole

MAX_PINS = 30
MAX_PIN_TITLE = 120
# In the place of a user's id, for the board that everyone in a role sees. No user's id is empty.
EVERYONE = ""
_FIND = "SELECT id, user_id, role, title, calls, shared_with, threshold FROM assistant_pins WHERE user_id = ?"


@dataclass(frozen=True)
class PinnedCall:
    """A pin's tool call. Its relative period is worked out afresh for each run."""

    tool: str
    question: str
    # The tool's other arguments. Its days are left out, or are slots in its SQL, where `period_at` gives them.
    # With none, a verified query or the rules read the question.
    arguments: dict[str, Any] = field(default_factory=dict)
    # Where in `question` the words of its relative period begin.
    period_at: int | None = None
    # For an analysis: the span of `period_slots` that its period is compared with.
    base_span: str | None = None
    # For a query: how it was first arrived at, and the chart that was chosen for it.
    method: Literal["verified", "planned", "generated"] = "generated"
    chart: ChartKind | None = None
    # Of each result column, where its SQL does not tell them. A column's name may hold its period, and so change.
    units: list[str | None] = field(default_factory=list)


@dataclass(frozen=True)
class PinThreshold:
    """The limit above or below which a pin's figure raises an alert."""

    # Of the pin's first query, from 0. A column's name may hold its period, and so change.
    column: int
    direction: Literal["above", "below"]
    limit: Decimal


@dataclass(frozen=True)
class BoardPin:
    id: int
    board: UserInRole
    title: str
    calls: tuple[PinnedCall, ...]
    # The other roles on whose boards it shows.
    shared_with: tuple[str, ...] = ()
    threshold: PinThreshold | None = None


def role_board(role: str) -> UserInRole:
    return UserInRole(EVERYONE, role)


class PinStore:
    """The pins of every board. A change names its board, and raises NotFound for a pin that is not on it."""

    def __init__(self, connections: StoreConnections) -> None:
        self._connections = connections

    def on(self, board: UserInRole) -> list[BoardPin]:
        return self._read(f"{_FIND} AND role = ? ORDER BY position, id", board.user_id, board.role)

    def shared_with(self, role: str) -> list[BoardPin]:
        others = self._read(f"{_FIND} AND role <> ? ORDER BY role, position, id", EVERYONE, role)
        return [pin for pin in others if role in pin.shared_with]

    def add(self, board: UserInRole, title: str, calls: Sequence[PinnedCall]) -> int:
        """Its id, or that of the same pin if it is there already. It goes last."""
        title, stored = _checked(title), json.dumps([asdict(call) for call in calls], sort_keys=True)
        with self._connections.writing(lock="pins") as transaction:
            sql = "SELECT id, position, calls FROM assistant_pins WHERE user_id = ? AND role = ?"
            present = transaction.run(sql, board.user_id, board.role)
            if same := [number for number, _, own in present if own == stored]:
                return int(same[0])
            if len(present) >= MAX_PINS:
                raise InvalidInput("board_full", limit=MAX_PINS)
            position = max((position for _, position, _ in present), default=0) + 1
            ((number,),) = transaction.run(
                "INSERT INTO assistant_pins (created_at, user_id, role, position, title, calls, shared_with) "
                "VALUES (?, ?, ?, ?, ?, ?, '[]') RETURNING id",
                *(time.time(), board.user_id, board.role, position, title, stored),
            )
            return int(number)

    def rename(self, board: UserInRole, number: int, title: str) -> None:
        self._set(board, number, "title", _checked(title))

    def share(self, board: UserInRole, number: int, roles: Sequence[str]) -> None:
        self._set(board, number, "shared_with", json.dumps(sorted(set(roles))))

    def set_threshold(self, board: UserInRole, number: int, threshold: PinThreshold | None) -> None:
        self._set(board, number, "threshold", json.dumps(asdict(threshold), default=str) if threshold else None)

    def move(self, board: UserInRole, number: int, by: int) -> None:
        """Towards the end if `by` is positive, and no further than the board goes."""
        with self._connections.writing(lock="pins") as transaction:
            order = _order_with(transaction, board, number)
            place = order.index(number)
            order.insert(max(0, place + by), order.pop(place))
            for position, each in enumerate(order, 1):
                transaction.run("UPDATE assistant_pins SET position = ? WHERE id = ?", position, each)

    def remove(self, board: UserInRole, number: int) -> None:
        with self._connections.writing(lock="pins") as transaction:
            _order_with(transaction, board, number)
            transaction.run("DELETE FROM assistant_pins WHERE id = ?", number)

    def _set(self, board: UserInRole, number: int, column: str, value: str | None) -> None:
        with self._connections.writing(lock="pins") as transaction:
            _order_with(transaction, board, number)
            transaction.run(f"UPDATE assistant_pins SET {column} = ? WHERE id = ?", value, number)

    def _read(self, sql: str, *values: object) -> list[BoardPin]:
        rows = self._connections.read(sql, *values)
        with self._connections.decoding():
            return [_pin(*row) for row in rows]


def _pin(
    number: int, user_id: str, role: str, title: str, calls: str, shared_with: str, threshold: str | None
) -> BoardPin:
    bound = json.loads(threshold) if threshold else None
    return BoardPin(
        number,
        UserInRole(user_id, role),
        title,
        tuple(PinnedCall(**call) for call in json.loads(calls)),
        tuple(json.loads(shared_with)),
        bound and PinThreshold(bound["column"], bound["direction"], Decimal(bound["limit"])),
    )


def _order_with(transaction: StoreTransaction, board: UserInRole, number: int) -> list[int]:
    """The board's pins, of which `number` must be one."""
    sql = "SELECT id FROM assistant_pins WHERE user_id = ? AND role = ? ORDER BY position, id"
    order = [each for (each,) in transaction.run(sql, board.user_id, board.role)]
    if number not in order:
        raise localized_error(NotFound, "pin_gone", plain="pin_gone")
    return order


def _checked(title: str) -> str:
    if not (title := one_line(title, limit=MAX_PIN_TITLE)):
        raise InvalidInput("pin_title_blank")
    return title
