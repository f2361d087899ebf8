from contextlib import ExitStack, closing

import pytest

from qwen_assistant.project.settings import ProjectSettings
from qwen_assistant.project.store_manager import StoreManager
from tests.support.servers import Scratch, on_servers


@pytest.fixture(params=["sqlite", *on_servers("postgresql")])
def open_store(request, tmp_path):
    with ExitStack() as stack:
        url = None if request.param == "sqlite" else stack.enter_context(closing(Scratch(request.param))).url

        def open_store(audit_days=1, **conversation):
            settings = ProjectSettings(name="", store={"url": url, "audit_days": audit_days}, conversation=conversation)
            return stack.enter_context(closing(StoreManager(settings, tmp_path, None))).open()

        yield open_store
