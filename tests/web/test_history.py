"""Past conversations in the app, in real Chromium."""

import hashlib
from contextlib import closing

import pytest
from playwright.sync_api import expect

from qwen_assistant.project.project import Project
from qwen_assistant.store.conversations import new_conversation_id
from qwen_assistant.store.owner import UserInRole
from tests.support.browser import running_app
from tests.support.projects import TODAY, write_shop
from tests.support.stores import add_turn

pytestmark = pytest.mark.slow

TITLE = "**二月** <b>100%</b> :smile:"


def test_history_outlasts_a_damaged_store_and_the_apis_limits_and_is_searched_renamed_and_deleted(visit, tmp_path):
    shop = write_shop(tmp_path)
    (file := shop / "store.sqlite").write_bytes(b"not a database" * 100)
    flags = ("--model=none", f"--today={TODAY}", f"--project={shop}")
    with running_app(*flags) as address, closing(Project(shop, "none", TODAY)) as project:
        visitor = visit(address)
        page, sidebar = visitor.page, visitor.page.get_by_test_id("stSidebar")
        rows = sidebar.locator('[class*="st-key-go_conv"]')

        expect(sidebar.get_by_role("alert")).to_contain_text("file is not a database")
        for question, figure in (("What was the revenue last month?", "120"), ("And in January?", "100")):
            visitor.send(question)
            expect(visitor.turns.last.locator(".qa-figures strong")).to_have_text(figure)
            expect(visitor.turns.last).to_contain_text("This turn was not kept")
            visitor.settle()
        expect(page.get_by_text("Something went wrong")).to_have_count(0)
        assert file.read_bytes() == b"not a database" * 100
        file.rename(shop / "damaged.sqlite")

        (secret,) = [each["value"] for each in visitor.context.cookies() if each["name"].endswith("_visitor")]
        me = UserInRole(f"browser-{hashlib.sha256(secret.encode()).hexdigest()[:20]}", project.role)
        conversations, long = project.storage.open().conversations, new_conversation_id()
        for n in range(300):
            add_turn(conversations, long, me, f"Question {n}", f"青岛店的收入为 {n}_元")
        for n in range(300):
            add_turn(conversations, new_conversation_id(), me, f"Topic {n}")
        visitor.open()
        visitor.ask("Hello")
        expect(rows).to_have_count(20)
        visitor.click("Show more")
        expect(rows).to_have_count(40)

        search = sidebar.get_by_role("textbox", name="Search conversations")
        search.fill("%")
        search.press("Enter")
        expect(sidebar).to_contain_text("No conversation matches.")
        search.fill("青岛 299_")
        search.press("Enter")
        expect(rows).to_have_text(["Question 0"])
        expect(sidebar).to_contain_text("青岛店的收入为 299_元")
        visitor.click("Question 0", sidebar)
        expect(visitor.turns).to_have_count(50)
        visitor.ask("Thanks")
        visitor.click("Show earlier turns")
        expect(visitor.turns).to_have_count(101)
        expect(visitor.turns.first).to_contain_text("Question 200")
        visitor.settle()
        assert (len(conversations.of(me)), len(conversations.turns(long, me))) == (302, 301)

        sidebar.locator('[class*="st-key-rename_"] button:visible').click()
        title = sidebar.get_by_role("textbox", name="Conversation title")
        title.fill(" ")
        visitor.click("Save", sidebar)
        expect(sidebar.get_by_role("alert")).to_contain_text("Give it a title.")
        visitor.settle()
        title.fill(TITLE)
        title.press("Enter")
        expect(rows).to_contain_text(["**二月** <b>100%</b>"])
        assert conversations.of(me, 1)[0].title == TITLE
        visitor.settle()

        sidebar.locator('[class*="st-key-delete_"] button:visible').click()
        visitor.click("Delete it for good")
        expect(visitor.turns).to_have_count(0)
        assert (len(conversations.of(me)), conversations.turns(long, me)) == (301, [])
