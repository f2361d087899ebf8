"""A server that is too old is told the version needed."""

from contextlib import closing

import pytest

from qwen_assistant import create_project
from qwen_assistant.diagnosis import diagnose
from qwen_assistant.errors import DatabaseUnreachable
from qwen_assistant.project.project import Project
from qwen_assistant.sql.engines.driver import require_version
from tests.support.mysql_protocol import OldServer
from tests.support.projects import edit


@pytest.mark.parametrize(
    ("version", "told"),
    [
        ("5.7.44-log", "MySQL 5.7.44, and 8.0.19 or newer"),
        ("8.0.9", "MySQL 8.0.9, and 8.0.19 or newer"),
        ("10.3.39-MariaDB-0+deb10u1", "MariaDB 10.3.39, and 10.5 or newer"),
    ],
)
def test_init_and_doctor_name_the_version_needed(new_shop, tmp_path, version, told):
    with OldServer(version) as server:
        with pytest.raises(DatabaseUnreachable, match=told):
            create_project(tmp_path / "project", db=f"mysql://{server.place}")
        edit(new_shop / "assistant.toml", 'path = "shop.duckdb"', f'url = "mysql://{server.place}"')
        with closing(Project(new_shop, "none")) as project:
            finding = next(finding for finding in diagnose(project) if finding.part == "tables")
    assert finding.state == "failed" and told in finding.detail and "Upgrade it" in finding.detail


def test_postgresql_is_judged_by_its_number():
    for recent in ("11.0", "16.4 (Debian 16.4-1)", "19beta1"):
        require_version("PostgreSQL", recent, "there")
    for old in ("9.6.24", "10.23"):
        with pytest.raises(DatabaseUnreachable, match=f"PostgreSQL {old}, and 11 or newer"):
            require_version("PostgreSQL", old, "there")
