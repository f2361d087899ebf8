"""The board and the briefing in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from qwen_assistant import create_project
from tests.support.browser import running_app
from tests.support.commands import run_command
from tests.support.projects import TODAY
from tests.support.receivers import TOKEN, ChatServer

pytestmark = pytest.mark.slow

MARKUP = '<img src="http://127.0.0.1:9/a.png"> **bold** :red[x]'


def write_sales(file, days):
    rows = (f"2026-03-{day:02},{city},{amount}\n" for day in days for city, amount in (("Leeds", 100), ("York", 10)))
    file.write_text("date,city,revenue\n" + "".join(rows), encoding="utf-8")
    return file


def test_a_pin_shows_new_figures_after_an_import_and_a_failed_briefing_shows_on_status(visit, tmp_path):
    folder = tmp_path / "project"
    create_project(folder, db=[write_sales(tmp_path / "sales.csv", range(1, 21))])
    with (folder / "assistant.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[briefings.team]\nby = "slack"\nevery = ["day"]\nat = "00:00"\n')
    options = ("--model=none", f"--today={TODAY}", f"--project={folder}")
    with ChatServer() as chat:
        chat.script = [(404, "no_service")]
        with running_app(*options, **chat.variables("slack")) as address:
            owner = visit(address)
            page, pins = owner.page, owner.page.locator('[class*="st-key-board_pin_"]')
            owner.go_to("Board")
            owner.click("Revenue by day")
            expect(pins).to_have_count(1)
            owner.go_to("Chat")
            turn = owner.ask("Revenue by city this month")
            owner.click("Pin", turn)
            expect(turn).to_contain_text("Pinned to the board.")
            owner.go_to("Board")
            expect(pins.last).to_contain_text("2,000 for Leeds")

            newer = write_sales(tmp_path / "sales.csv", range(1, 31))
            assert run_command("import", newer, "--update", *options).returncode == 0
            owner.open("board")
            expect(pins.last).to_contain_text("3,000 for Leeds")

            owner.click("Move up", pins.last)
            expect(pins.first).to_contain_text("3,000 for Leeds")
            owner.click("Edit", pins.first)
            page.get_by_role("textbox", name="Title").fill(MARKUP)
            page.get_by_role("textbox", name="Threshold").fill("2,500")
            page.get_by_role("radio", name="above").click()
            owner.click("Save", page.get_by_test_id("stPopoverBody"))
            expect(pins.first.locator("h2")).to_have_text(MARKUP)
            expect(pins.first).to_contain_text("The threshold is crossed: revenue above 2,500.")
            owner.open("board")
            owner.click("Edit", pins.last)
            owner.click("Remove from the board")
            expect(pins).to_have_count(1)

            with page.expect_download() as started:
                owner.click("Weekly briefing")
            assert "3,000" in Path(started.value.path()).read_text(encoding="utf-8")
            owner.go_to("Status")
            expect(page.get_by_role("alert")).to_contain_text("Slack (127.0.0.1) refused it: HTTP 404 no_service")
            assert TOKEN not in page.content()
