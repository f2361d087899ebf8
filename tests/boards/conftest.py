from contextlib import ExitStack, closing

import pytest

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.project.project import Project
from tests.support.boards import write_daily_shop
from tests.support.projects import TODAY


@pytest.fixture
def folder(tmp_path):
    return write_daily_shop(tmp_path / "shop", "2026-03-30")


@pytest.fixture
def open_board(folder, server):
    """Its model has no script, so a request to it fails the test."""
    with ExitStack() as stack:

        def open_board(today=TODAY, role="owner", user="ann", is_admin=None, language="en"):
            project = stack.enter_context(closing(Project(folder, "openai:scripted", today, role)))
            return PinBoard(project, user, role == "owner" if is_admin is None else is_admin, language)

        yield open_board
