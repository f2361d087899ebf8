import pytest
from playwright.sync_api import expect

from tests.support import browser as support
from tests.support.browser import Visitor, chromium, running_app


@pytest.mark.slow
def test_the_app_shows_nothing_under_a_name_that_only_resolves_to_this_machine(new_shop, monkeypatch):
    monkeypatch.setattr(support, "_QUIET", [*support._QUIET, "--host-resolver-rules=MAP rebound.test 127.0.0.1"])
    with running_app("--model=none", f"--project={new_shop}") as address, chromium() as browser:
        page = Visitor(browser, address.replace("127.0.0.1", "rebound.test")).page
        expect(page.get_by_role("textbox", name="API key or JWT")).to_be_visible()
        expect(page.get_by_test_id("stChatInput")).to_have_count(0)
        assert "Maple" not in page.content()
