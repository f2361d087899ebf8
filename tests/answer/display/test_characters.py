import csv
import io
import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from qwen_assistant.answer import ResultColumn, TableEvidence
from qwen_assistant.answer.display.blocks import blocks_of
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.display.exports import as_csv, as_excel
from tests.support import figures

CONTROLS = "".join(map(chr, range(32)))
AWKWARD = [*CONTROLS, *"\x7f\x85\udc00\udfff\ufffe\uffff\u2028<&\"'=店😀a", "]]>", "\ud800."]


def answer_of(labels, name="fee", unit=None, is_line=False):
    measures = [ResultColumn(name, unit, True), ResultColumn(f"{name}2", unit, True)]
    fields = [ResultColumn(f"{name}3"), *[ResultColumn("day")] * is_line, *measures]
    days = [[date(2026, 1, day)] for day in range(1, 5)] if is_line else [[]]
    rows = [(label, *day, n + 1, n + 2) for n, label in enumerate(labels) for day in days]
    table = TableEvidence(sql=f"SELECT '{name}'", method="generated", fields=fields, rows=rows, total_rows=len(rows))
    return replace(figures.answer_of(name, [table], question="q"), notices=[name])


def blocks_in(answer):
    content = answer.to_dict()
    return list(blocks_of(content["evidence"][0], content, "en"))


def require_xml(text):
    ElementTree.fromstring(f"<a>{text.replace('&', '').replace('<', '').replace('>', '')}</a>".encode())


@pytest.mark.parametrize("seed", range(4))
def test_any_text_can_be_shown_and_exported(seed):
    chance = random.Random(seed)
    for number in range(5):
        name, unit, *labels = ("".join(chance.choices(AWKWARD, k=chance.randint(1, 12))) for _ in range(6))
        answer = answer_of(labels, name, unit, is_line=number % 2)
        charts = [block for block in blocks_in(answer) if isinstance(block, Chart)]
        assert charts
        for block in blocks_in(answer):
            points = block.spec["data"]["values"] if isinstance(block, Chart) else []
            require_xml(block.caption if points else block)
            require_xml("".join(str(value) for point in points for value in point.values()))
        assert len(answer.to_dataframe()) == len(answer.evidence[0].rows)

        kept = [re.sub("[\ud800-\udfff]", "\ufffd", text) for text in (name, *labels)]
        rows = [(label,) for label in labels]
        lines = csv.reader(io.StringIO(as_csv([name], rows).decode("utf-8-sig"), newline=""))
        assert all(cell in (text, f"'{text}") for (cell,), text in zip(lines, kept, strict=True))
        sheet = openpyxl.load_workbook(io.BytesIO(as_excel([name], rows))).active
        assert [unescape(cell) for (cell,) in sheet.values] == kept


@pytest.mark.parametrize(("is_line", "field"), [(False, "x"), (True, "series")])
def test_names_that_differ_only_in_such_characters_stay_apart(is_line, field):
    labels = ["a\x01", "a\x02", "a\ufffe", "a\uffff", "a\ud800"]
    (chart,) = [block for block in blocks_in(answer_of(labels, unit="kg", is_line=is_line)) if isinstance(block, Chart)]
    assert len({point[field] for point in chart.spec["data"]["values"]}) == len(labels)


def test_text_that_looks_like_excels_own_markup_stays_text():
    texts = ["<r>a & b</r>", "<r><t>5</t></r>"]
    sheet = openpyxl.load_workbook(io.BytesIO(as_excel(texts[:1], [texts[1:]]))).active
    assert [cell for (cell,) in sheet.values] == texts


def test_a_control_character_hides_no_formula():
    assert as_csv(["a"], [("\x00 =1+1",)]).endswith(b'"\'\x00 =1+1"\r\n')


@pytest.mark.slow
def test_a_notebook_draws_them_and_lives():
    """In a process of its own, since the renderer aborts."""
    script = f"""
import json, sys
from {__name__} import answer_of
for is_line in (False, True):
    print(answer_of(json.loads(sys.argv[1]), "fee\\x01\\ud800", "\\x02", is_line)._repr_html_().encode().count(b"<svg"))
"""
    labels = [CONTROLS[:16], CONTROLS[16:], "\ufffe\uffff\ud800", "𝐖" * 44, "W" + "𝐖" * 43]
    command = [sys.executable, "-c", script, json.dumps(labels)]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout.split()) == (0, ["1", "1"]), done.stderr
