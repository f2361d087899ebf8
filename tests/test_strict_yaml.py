import pytest
import yaml

from qwen_assistant.cli.main import run
from qwen_assistant.errors import ProjectError
from qwen_assistant.sql.catalog.entries import read_catalog_file
from qwen_assistant.strict_yaml import parse_yaml
from tests.support.projects import edit

_COLUMNS = "tables:\n  t:\n    columns:\n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("tables: {}\nknowledge: []\ntables: {}", "the key 'tables' is given twice, on lines 2 and 4"),
        ("tables:\n  销售: {}\n  t: {}\n  销售: {}", "'销售' is given twice, on lines 3 and 5"),
        (f"{_COLUMNS}      a: {{unit: kg, unit: g}}", "'unit' is given twice, on line 5"),
        (f'{_COLUMNS}      2024: {{}}\n      "2024": {{}}', "'2024' is given twice, on lines 5 and 6"),
        (f"{_COLUMNS}      a:\n        values:\n          1: [a]\n          01: [b]", "'1' and '01', on lines 7 and 8"),
        (f"{_COLUMNS}      '8': {{}}\n      010: {{}}", "'8' and '010', on lines 5 and 6"),
        (
            "verified:\n  - questions: [a]\n    sql: SELECT 1\n    sql: SELECT 2",
            "'sql' is given twice, on lines 4 and 5",
        ),
        (f"{_COLUMNS}      a:\n        <<:\n          unit: g\n          unit: t", "'unit' is given twice, on lines 7"),
    ],
)
def test_a_repeated_key_is_refused_with_its_lines(tmp_path, text, problem):
    (tmp_path / "catalog.yaml").write_text(f"version: 2\n{text}\n", encoding="utf-8")
    with pytest.raises(ProjectError, match=problem):
        read_catalog_file(tmp_path / "catalog.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "a: &a {x: 1, y: 2}\nb: {<<: *a, x: 3}\nc: *a",
        "a: &a {x: 1}\nb: &b {x: 2}\nc: {<<: [*a, *b]}\nd: {<<: *a, <<: *b}",
        # c is merged into d before it is built itself.
        "a: &a {x: 1}\nb: {c: &c {<<: *a, x: 2}}\nd: {<<: *c, x: 3}",
        "a: {x: 1}\nb: {x: 1, X: 2, '01': 3, '1': 4, '1.0': 5}",
    ],
)
def test_anchors_merges_and_keys_that_differ_read_as_yaml_has_them(text):
    assert parse_yaml(text) == yaml.safe_load(text)


def test_a_command_names_the_repeated_key(new_shop, capsys):
    edit(new_shop / "catalog.yaml", "  payroll:", "  sales:")
    assert run(["sql", "SELECT 1", "--project", str(new_shop), "--model", "none"]) == 1
    assert "catalog.yaml cannot be read: the key 'sales' is given twice, on lines 12 and 19" in capsys.readouterr().err
