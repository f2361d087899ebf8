import shutil
import tomllib
from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.cli.main import run
from qwen_assistant.project.documents_location import LOCATION_FILE
from qwen_assistant.project.project import Project
from qwen_assistant.tools.rag_tool import BuiltInRagTool
from tests.support.projects import TODAY, edit


@pytest.fixture
def office(tmp_path):
    """Holds a project, club, and its documents, handbook."""
    handbook = tmp_path / "office" / "handbook"
    handbook.mkdir(parents=True)
    (handbook / "fees.md").write_text("# Fees\n\nThe annual fee is 120 yuan.\n")
    create_project(handbook.with_name("club"), docs=handbook)
    return handbook.parent


def folder_of(project):
    with closing(Project(project, "none")) as opened:
        return opened.path_of(opened.settings.documents.folder)


def found_in(project):
    with QwenAssistant.open(project, model="none") as assistant:
        return assistant.search("annual fee")[0].text


def moved(folder, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    return folder.rename(target)


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_project_reads_the_documents_that_came_along(office, tmp_path, move):
    assert tomllib.loads((office / "club" / "assistant.toml").read_text())["documents"] == {"folder": "../handbook"}
    move(office, tmp_path / "new")
    edit(tmp_path / "new" / "handbook" / "fees.md", "120", "150")
    assert "150 yuan" in found_in(tmp_path / "new" / "club")


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_project_that_went_alone_reads_the_documents_where_they_stayed(office, tmp_path, move):
    move(office / "club", tmp_path / "club")
    edit(office / "handbook" / "fees.md", "120", "150")
    assert "150 yuan" in found_in(tmp_path / "club")


def test_a_namesake_at_the_new_place_is_not_taken_for_the_documents(office, tmp_path):
    club = moved(office / "club", tmp_path / "other" / "club")
    (tmp_path / "other" / "handbook").mkdir()
    assert folder_of(club) == office / "handbook"
    (tmp_path / "other" / "handbook" / "salaries.md").write_text("The annual fee of the chair is 9,000 yuan.")
    assert "120 yuan" in found_in(club)


def test_the_documents_are_followed_through_several_moves(office, tmp_path):
    both = moved(office, tmp_path / "site" / "second")
    assert folder_of(both / "club") == both / "handbook"
    alone = moved(both / "club", tmp_path / "site" / "club")
    assert folder_of(alone) == both / "handbook"
    site = moved(tmp_path / "site", tmp_path / "third")
    assert folder_of(site / "club") == site / "second" / "handbook"


def test_a_project_opened_through_a_link_finds_its_documents(office, tmp_path):
    (tmp_path / "link").symlink_to(office / "club")
    assert folder_of(tmp_path / "link") == office / "handbook"


def test_an_absolute_path_holds_while_it_exists_and_is_followed_after(office, tmp_path):
    edit(office / "club" / "assistant.toml", "../handbook", str(office / "handbook"))
    (office / "club" / LOCATION_FILE).unlink()
    assert "120 yuan" in found_in(office / "club")
    shutil.copytree(office, tmp_path / "copy")
    assert folder_of(tmp_path / "copy" / "club") == office / "handbook"
    assert folder_of(moved(office, tmp_path / "new") / "club") == tmp_path / "new" / "handbook"


def test_an_edited_setting_wins_and_a_damaged_note_is_passed_over(office):
    (office / "club" / LOCATION_FILE).write_bytes(b"\xff{")
    assert folder_of(office / "club") == office / "handbook"
    edit(office / "club" / "assistant.toml", "../handbook", "../rules")
    assert folder_of(office / "club") == office / "rules"


def test_a_folder_that_is_gone_is_named_with_what_to_do(office, capsys):
    shutil.rmtree(office / "handbook")
    for command in (["index"], ["search", "fee"]):
        assert run([*command, "--project", str(office / "club"), "--model", "none"]) == 1
        assert f"{office / 'handbook'} is missing. Put it back, or set `folder`" in capsys.readouterr().err


def test_tables_answer_while_the_documents_are_gone(new_shop, caplog):
    edit(new_shop / "assistant.toml", "[roles.clerk]", '[roles.clerk]\nhidden_documents = ["policies"]')
    away = moved(new_shop / "documents", new_shop.with_name("away"))
    with QwenAssistant.open(new_shop, model="none", today=TODAY) as assistant:
        assert "120" in assistant.ask("What was the revenue last month?").text
        both = assistant.ask("What was the revenue last month? Can books be returned?")
        assert both.status == "partial" and "120" in both.text
        assert assistant.ask("What data do you have?").status == "answered"
        for question, advice in [("Can books be returned?", "put it back"), ("可以退书吗？", "放回原处")]:
            answer = assistant.ask(question)
            assert answer.status == "failed" and "“documents”" in answer.text and advice in answer.text
            assert str(new_shop) not in answer.text
        assert caplog.text.count(f"{new_shop / 'documents'} is missing") == 1
        with closing(Project(new_shop, "none")) as project:
            assert BuiltInRagTool().function_for(project)["description"].endswith("Documents: none.")
        away.rename(new_shop / "documents")
        assert "30 days" in assistant.ask("Can books be returned?").text
