"""A catalog of version 1 learns how its measures add up; and an import adds to that, but overrules no owner."""

import logging
from datetime import date, timedelta

import pytest

from qwen_assistant import QwenAssistant
from tests.support.importing import import_files
from tests.support.traps import TABLES, TODAY, make, write_tables

OLD = """\
version: 1
# Our own words.
tables:
  orders:
    date_column: order_date
    primary_key: [order_id]
    columns:
      total: {measure: sum, names: [takings]}
  export:
    date_column: day
    columns:
      line_amount: {measure: sum}
      invoice_total: {measure: sum}
  inventory:
    date_column: day
    columns:
      stock: {measure: value}
metrics:
  goods: {names: [goods share], table: export, sql: sum(line_amount) / sum(line_amount * 1 + 30), unit: "%"}
"""


@pytest.fixture
def folder(tmp_path):
    folder = make(tmp_path, {name: TABLES[name] for name in ("orders", "export", "inventory")}).folder
    (folder / "catalog.yaml").write_text(OLD)
    return folder


def figure(folder, question):
    with QwenAssistant.open(folder, model="none", today=TODAY) as assistant:
        return float(assistant.ask(question).to_dict()["evidence"][0]["rows"][0][-1])


def test_an_old_project_gets_the_meanings_and_is_told_once(folder, caplog):
    caplog.set_level(logging.WARNING)
    assert figure(folder, "takings") == 159
    assert caplog.text.count("rows whose status is cancelled are left out") == 1
    caplog.clear()
    assert (figure(folder, "total invoice_total"), figure(folder, "total stock")) == (40, 130)
    assert caplog.text == ""
    text = (folder / "catalog.yaml").read_text()
    assert text.startswith("version: 2\n# Our own words.")
    assert "total: {measure: sum, names: [takings]}" in text
    assert (folder / "catalog.yaml.1.bak").read_text() == OLD


def test_an_owner_who_said_that_stock_adds_up_is_believed(folder):
    (folder / "catalog.yaml").write_text(OLD.replace("stock: {measure: value}", "stock: {measure: sum}"))
    assert figure(folder, "total stock") == 360


def test_a_catalog_that_cannot_be_written_is_upgraded_in_memory(folder):
    (folder / ".lock").unlink(missing_ok=True)
    (folder / ".lock").mkdir()
    assert figure(folder, "takings") == 159
    assert (folder / "catalog.yaml").read_text() == OLD


def test_a_metric_in_percent_is_a_percentage(folder):
    (folder / "catalog.yaml").write_text(OLD.replace("* 1 + 30", "+ line_amount"))
    assert figure(folder, "goods share") == 50


def test_an_import_adds_a_new_status_but_not_one_that_the_owner_keeps(tmp_path):
    rows = [("id", "day", "fee", "status"), (1, "2026-03-01", 10, "paid"), (2, "2026-03-02", 20, "refunded")]
    folder = make(tmp_path, {"fees": rows}).folder
    catalog = folder / "catalog.yaml"
    catalog.write_text(catalog.read_text().replace("left_out: [refunded]", "left_out: [test], kept: [refunded]"))
    imported = import_files(folder, write_tables(tmp_path, {"fees": [*rows, (3, "2026-03-03", 400, "void")]}))
    assert [rule.values for rule in imported.totals] == [("test", "void")]
    assert figure(folder, "total fee") == 30
    catalog.write_text(catalog.read_text().replace("left_out: [test, void]", "left_out: []"))
    assert import_files(folder, tmp_path / "fees.csv").totals == []
    assert figure(folder, "total fee") == 430


def test_a_table_that_loses_its_currency_column_still_opens(tmp_path):
    folder = make(tmp_path, {"payouts": TABLES["payouts"]}).folder
    import_files(
        folder, write_tables(tmp_path, {"payouts": "day,payee,amount\n2026-03-01,Ann,5\n2026-03-02,Bo,7"}), "replace"
    )
    assert figure(folder, "total amount") == 12


def test_a_forecast_leaves_cancelled_rows_out(tmp_path):
    days = [date(2026, 4, 9) - timedelta(n) for n in range(120)]
    rows = [(day, fee, status) for day in days for fee, status in [(10, "paid"), (500, "cancelled")]]
    folder = make(tmp_path, {"fees": [("day", "fee", "status"), *rows]}).folder
    with QwenAssistant.open(folder, model="none", today=TODAY) as assistant:
        answer = assistant.ask("Forecast the fee for tomorrow").to_dict()
    assert float(answer["evidence"][0]["days"][0]["value"]) == pytest.approx(10, abs=1)
    assert "Left out: 120 records" in answer["text"]
