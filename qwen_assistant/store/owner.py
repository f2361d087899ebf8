"""Who a stored record belongs to: a user in a role."""

import re
from dataclasses import dataclass

from qwen_assistant.errors import UsageError

GUEST = "guest"
MAX_USER_ID = 128
USER_ID = re.compile(rf"[^\0-\x1f\x7f-\x9f\ud800-\udfff]{{1,{MAX_USER_ID}}}")


def checked_user_id(user_id: str) -> str:
    if not USER_ID.fullmatch(user_id):
        raise UsageError(f"A user id must be 1 to {MAX_USER_ID} characters, with no control character.")
    return user_id


@dataclass(frozen=True)
class UserInRole:
    """A user id and a role. The role is part of it, so that what was said to one role is never shown to another."""

    user_id: str
    role: str

    @property
    def is_guest(self) -> bool:
        return self.user_id == GUEST
