from contextlib import ExitStack, closing

import pytest
import tenacity

from qwen_assistant import QwenAssistant
from qwen_assistant.models import retrying_request
from qwen_assistant.project.project import Project
from tests.support.projects import TODAY, write_shop
from tests.support.providers import NativeDashScope


@pytest.fixture(autouse=True)
def no_back_off(monkeypatch):
    monkeypatch.setattr(retrying_request, "_BACK_OFF", tenacity.wait_none())


@pytest.fixture(scope="session")
def native_shop(tmp_path_factory):
    return write_shop(tmp_path_factory.mktemp("native"), '[models]\ndashscope_api = "native"')


@pytest.fixture
def shop_on(shop_folder, native_shop, monkeypatch):
    """Starts a provider, and gives the shop's project and its `ask`."""
    with ExitStack() as stack:

        def start(provider):
            stack.enter_context(provider).use(monkeypatch)
            folder = native_shop if isinstance(provider, NativeDashScope) else shop_folder
            project = stack.enter_context(closing(Project(folder, today=TODAY)))
            return project, QwenAssistant(project).ask

        yield start
