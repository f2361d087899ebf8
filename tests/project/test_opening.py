import re
from pathlib import Path

import duckdb
import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.errors import ProjectError, UsageError, one_line
from qwen_assistant.project.project import Project
from qwen_assistant.project.settings import VARIABLES, ProjectSettings
from qwen_assistant.sql.catalog.entries import Catalog
from tests.support.projects import edit, write_shop

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("assistant.toml", "timeout_seconds = 2", "timeot = 2", "unknown key 'database.timeot'"),
        ("assistant.toml", "version = 1", "version = 7", "is of version 7; this release reads version 1"),
        ("assistant.toml", "version = 1", "", "has no version"),
        ("assistant.toml", "[database]", "[database", "cannot be read"),
        ("assistant.toml", 'local_role = "owner"', 'local_role = "boss"', "'boss'"),
        ("assistant.toml", "version = 1", 'version = 1\ntime_zone = "Mars"', "time zone"),
        ("assistant.toml", "shop.duckdb", "gone.duckdb", "gone.duckdb is missing"),
        ("assistant.toml", "shop.duckdb", "catalog.yaml", "cannot be opened"),
        ("catalog.yaml", "date_column: day", "date_colum: day", "unknown key 'tables.sales.date_colum'"),
        ("catalog.yaml", "date_column: day", "date_column: when", "'when', which does not exist"),
        ("catalog.yaml", "  payroll:", "  wages:", "'wages', which does not exist"),
        ("catalog.yaml", "knowledge: [", "knowledge: [[[", "cannot be read"),
        ("catalog.yaml", "LIMIT $n", "LIMIT $count", "slots"),
        ("catalog.yaml", "SELECT sum(pay) AS pay FROM", "DELETE FROM", "not valid"),
    ],
)
def test_a_damaged_project_is_one_line_that_names_the_cause(tmp_path, file, old, new, cause):
    edit(write_shop(tmp_path) / file, old, new)
    with (
        pytest.raises(ProjectError, match=re.escape(cause)) as error,
        QwenAssistant.open(tmp_path, model="none") as opened,
    ):
        opened.ask("What was the revenue last month?")
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"project": "nowhere"}, "No project at"),
        ({"role": "boss"}, "staff, visitor"),
        ({"today": "31/3"}, "2026-03-31"),
    ],
)
def test_a_wrong_argument_says_what_would_be_right(options, cause):
    with pytest.raises(UsageError, match=cause):
        QwenAssistant.open(**options)


def test_flags_win_over_variables_over_dotenv_over_the_file(tmp_path, monkeypatch):
    def chosen(**flags):
        return Project(tmp_path, **flags).settings.models.default

    write_shop(tmp_path, '[models]\ndefault = "openai:file"')
    assert chosen() == "openai:file"
    (tmp_path / ".env").write_text("QWEN_ASSISTANT_MODEL=openai:dotenv\n")
    assert chosen() == "openai:dotenv"
    monkeypatch.setenv("QWEN_ASSISTANT_MODEL", "openai:variable")
    assert chosen() == "openai:variable"
    assert chosen(model="openai:flag") == "openai:flag"


def test_a_bad_variable_is_named(shop_folder, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_WEATHER", "sunny")
    with pytest.raises(UsageError, match="QWEN_ASSISTANT_WEATHER"):
        Project(shop_folder)


def test_a_replaced_database_is_read_afresh(tmp_path):
    with QwenAssistant.open(write_shop(tmp_path)) as assistant:
        assert assistant.sql("SELECT count(*) FROM payroll").rows == [(1,)]
        other = write_shop(tmp_path / "other") / "shop.duckdb"
        with duckdb.connect(other) as connection:
            connection.execute("DELETE FROM payroll")
        other.replace(tmp_path / "shop.duckdb")
        assert assistant.sql("SELECT count(*) FROM payroll").rows == [(0,)]


def test_every_setting_and_catalog_key_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    schemas = [model.model_json_schema() for model in (ProjectSettings, Catalog)]
    keys = {key for schema in schemas for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    assert [name for name in sorted({*keys, *VARIABLES} - {"type"}) if not re.search(rf"[`.]{name}`", manual)] == []


def test_a_secret_that_holds_another_is_hidden_whole():
    assert one_line("refused maple-2026-admin", "maple", None, "maple-2026-admin") == "refused ***"
