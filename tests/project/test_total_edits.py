"""What the owner is told of totals, and that an import does not undo a change."""

import csv
import json
import shutil
from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.cli.main import run
from qwen_assistant.project.catalog_saving import edit_catalog, read_catalog
from qwen_assistant.project.project import Project
from qwen_assistant.project.rule_lines import MAX_LINES, rule_lines
from qwen_assistant.project.total_edits import ratio_formula, set_keys, stored_values, switch_off
from qwen_assistant.sql.catalog.aggregation_rules import AggregationRule, rules_in
from tests.support.importing import import_files


@pytest.fixture
def files(florist):
    return sorted(florist.parent.glob("*.csv"), reverse=True)


@pytest.fixture
def project(florist, tmp_path):
    with closing(Project(shutil.copytree(florist, tmp_path / "shop"), "none")) as opened:
        yield opened


def test_init_and_import_say_what_they_inferred(files, tmp_path, capsys):
    assert run(["init", str(tmp_path / "shop"), "--db", str(files[0])]) == 0
    assert "orders: order_total: counted once for each order_id" in capsys.readouterr().out
    assert run(["import", "--project", str(tmp_path / "shop"), str(files[1]), "--json"]) == 0
    (rule,) = json.loads(capsys.readouterr().out)["totals"]
    assert (rule["key"], rule["text"]) == (
        "level",
        "inventory: stock: the last value of each product, not a sum over days",
    )


def test_hundreds_of_rules_are_a_few_short_lines_with_the_guesses_among_them():
    rules = [
        AggregationRule(f"t{n}", "once_per", tuple(f"c{c}" for c in range(300)), ("id",), n == 250) for n in range(400)
    ]
    *lines, more = rule_lines(rules, "zh")
    assert len(lines) == MAX_LINES and max(map(len, lines)) < 100
    assert lines[-1].startswith("t250") and "388" in more


def test_a_rule_that_is_switched_off_stays_off(project, files):
    rules = rules_in(read_catalog(project))
    assert {rule.key for rule in rules} == {"counted_by", "once_per", "left_out", "level", "ratio"}
    edit_catalog(project, lambda catalog: [switch_off(catalog, rule) for rule in rules])
    assert import_files(project.own_folder, files).totals == rules_in(read_catalog(project)) == []


def test_a_status_that_is_taken_out_is_kept_until_it_is_put_back(project, files):
    def leave_out(*values):
        changes = {"left_out": list(values), "total_values": []}
        edit_catalog(project, lambda catalog: set_keys(catalog.tables["orders"].columns["status"], changes))
        import_files(project.own_folder, files[0])
        status = read_catalog(project).tables["orders"].columns["status"]
        (evidence,) = QwenAssistant(project).ask("What is the total quantity?").evidence
        rows = csv.DictReader(files[0].read_text().splitlines())
        assert evidence.rows == [(sum(int(row["quantity"]) for row in rows if row["status"] not in values),)]
        return status.left_out, status.kept, status.total_values

    assert stored_values(project.database, "orders", "status") == ["Cancelled", "Paid", "Void"]
    assert leave_out("Void") == (["Void"], ["Cancelled"], None)
    assert leave_out("Cancelled") == (["Cancelled"], ["Void"], None)


def test_a_ratio_takes_its_scale_from_the_rows_and_must_give_them(project):
    formula = ratio_formula(project.database, "ads", "conversion_rate", "signups", None, "clicks")
    assert formula == '100.0 * SUM("signups") / nullif(SUM("clicks"), 0)'
    assert ratio_formula(project.database, "ads", "conversion_rate", "clicks", "signups", "clicks") is None
