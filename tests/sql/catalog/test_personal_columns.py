"""Addresses, phone numbers, e-mail addresses and id numbers reach a model only where they are asked about."""

import pytest
import yaml

from qwen_assistant import QwenAssistant
from qwen_assistant.cli.main import run
from tests.support.model_server import call, sql_call, typed
from tests.support.projects import TODAY, edit

PEOPLE = """member,plan,home,联系电话,c3,c4,remark,dues
Ada,gold,12 Mill Lane,13900001111,ada@example.org,110101199003071234,ring 13900009999 first,10
Ben,basic,7 Kiln Road,13900002222,ben@example.org,110101198512094321,none,20
Cy,basic,3 Dock Street,13900003333,cy@example.org,11010119770101111X,paid late,30
"""
DETAILS = ("Mill Lane", "Kiln Road", "1390000", "example.org", "11010119")


@pytest.fixture(params=["drafted", "unmarked"])
def club(request, tmp_path, server):
    """Unmarked, it is as a release without `personal` drafted it."""
    (tmp_path / "members.csv").write_text(PEOPLE, encoding="utf-8")
    assert run(["init", str(tmp_path / "club"), "--db", str(tmp_path / "members.csv"), "--model", "none"]) == 0
    file = tmp_path / "club" / "catalog.yaml"
    catalog = yaml.safe_load(file.read_text("utf-8"))
    columns = catalog["tables"]["members"]["columns"]
    assert [name for name, entry in columns.items() if entry.get("personal")] == ["home", "联系电话", "c3", "c4"]
    if request.param == "unmarked":
        for entry in columns.values():
            entry.pop("personal", None)
        file.write_text(yaml.safe_dump(catalog, allow_unicode=True), encoding="utf-8")
    server.on("other", "Hm.", tool_choice=None)
    return file.parent


def sent_for(club, server, question, **options):
    with QwenAssistant.open(club, today=TODAY) as assistant:
        assistant.ask(question, **options)
    return [detail for detail in DETAILS if detail in "".join(server.prompts)]


@pytest.mark.parametrize(
    "query",
    [
        "SELECT sum(dues) FROM members",
        "SELECT sum(CAST(home AS INTEGER)) FROM members",
        "SELECT sum(dues) FROM members WHERE home = 'Mill'",
        "SELECT sum(dues) FROM members WHERE c3 = 'ada'",
    ],
)
def test_no_sample_error_or_doubt_holds_a_personal_value(club, server, query):
    server.on("other", sql_call(query), tool_choice="required")
    server.on("other", sql_call(query), tool_choice="auto")
    server.writes(query)
    assert sent_for(club, server, "What do they pay, roughly?") == []
    assert "gold" in server.prompts[0]


def test_several_writers_are_sent_none_either(club, server):
    server.script(call("sql_tool"))
    server.writes("SELECT sum(dues) FROM members")
    assert sent_for(club, server, "Dues by home, roughly?", careful=True) == []


def test_a_value_is_sent_where_the_question_names_it(club, server):
    server.script(typed("sql_tool", missing="No."))
    assert sent_for(club, server, "Who lives at 12 mill lane?") == ["Mill Lane"]


def test_a_value_is_sent_where_the_result_holds_it(club, server):
    server.script(sql_call("SELECT home FROM members WHERE member = 'Ben'"))
    assert sent_for(club, server, "Where does Ben live?") == ["Kiln Road"]


@pytest.mark.parametrize("club", ["drafted"], indirect=True)
def test_the_owner_has_the_last_word(club, server):
    edit(club / "catalog.yaml", "c4: {personal: true}", "c4: {personal: false}")
    edit(club / "catalog.yaml", "plan: {}", "plan: {personal: true}")
    server.script(typed("sql_tool", missing="No."))
    assert (sent_for(club, server, "Anything?"), "gold" in server.prompts[0]) == (["11010119"], False)
