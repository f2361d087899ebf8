from contextlib import closing
from datetime import date
from shutil import copytree

import pytest

from qwen_assistant import create_project
from qwen_assistant.project import creation, following, importing
from qwen_assistant.project.project import Project
from qwen_assistant.store.feedback import QueryApproval
from qwen_assistant.store.owner import UserInRole
from tests.support.orders import JANUARY, write


@pytest.fixture(scope="session")
def template(tmp_path_factory, clean_environment):
    folder = tmp_path_factory.mktemp("orders")
    create_project(folder / "p", write(folder / "orders.csv", JANUARY))
    return folder


@pytest.fixture(autouse=True)
def project(template, tmp_path, monkeypatch):
    """The project p, made from the orders.csv beside it."""
    monkeypatch.chdir(copytree(template, tmp_path / "own"))
    # It takes a process of its own, and a question builds it too.
    for module in (creation, following, importing):
        monkeypatch.setattr(module, "index_values", lambda *_: None)
    return tmp_path / "own" / "p"


@pytest.fixture
def approved(project):
    question, sql = "takings of all orders", "SELECT sum(amount) FROM orders"
    with closing(Project(project)) as opened:
        feedback = opened.storage.open().feedback
        number = feedback.add(UserInRole("ann", "user"), date(2026, 3, 1), question, sql, True)
        feedback.approve({number: QueryApproval(question, sql)}, "ann")
    return question
