"""A pin and a briefing on tables in a database server."""

from contextlib import closing
from datetime import date

import pytest

from qwen_assistant.boards.board import PinBoard
from qwen_assistant.briefing.contents import briefing_for
from qwen_assistant.project.project import Project
from tests.support.boards import answered, pin
from tests.support.projects import TODAY, edit
from tests.support.servers import Scratch, on_servers

BY_STORE = (
    "SELECT name, sum(amount) AS revenue FROM sales JOIN stores ON stores.id = store_id "
    "WHERE day BETWEEN '{}' AND '{}' GROUP BY name ORDER BY name"
)


@pytest.mark.parametrize("kind", on_servers("postgresql", "mysql"))
def test_a_pin_moves_and_the_briefing_has_every_part(folder, kind):
    with closing(Scratch(kind)) as scratch:
        scratch.load(folder / "shop.duckdb")
        edit(folder / "assistant.toml", 'path = "shop.duckdb"\ntimeout_seconds = 2', f'url = "{scratch.url}"')
        with closing(Project(folder, "none", date(2026, 1, 14))) as earlier:
            pin(PinBoard(earlier, "ann", True, "en"), "Takings last month", BY_STORE.format("2025-12-01", "2025-12-31"))
        with closing(Project(folder, "none", TODAY)) as project:
            overview, pins, *others = briefing_for(PinBoard(project, None, True, "en"), "week").sections
            afresh = answered(project, "Takings last month", BY_STORE.format("2026-02-01", "2026-02-28"))
    assert pins.items[0].answers[0].text == afresh["text"]
    items = [item for section in (overview, *others) for item in section.items]
    assert len(items) == 4 and [item.warnings for item in items] == [[]] * 4
    assert {answer.status for item in items for answer in item.answers} == {"answered"}
