import pytest

from tests.support.receivers import ChatServer


@pytest.fixture
def chat(monkeypatch):
    """The webhook of [briefings.team]."""
    with ChatServer() as server:
        for name, value in server.variables("dingtalk").items():
            monkeypatch.setenv(name, value)
        yield server
