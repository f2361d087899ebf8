"""The notes of real imports, as the app words them."""

import re

import pytest

from qwen_assistant import create_project
from qwen_assistant.project import creation, importing
from qwen_assistant.web.owner.import_notes import plain_note
from tests.support.importing import import_files

HEADER = "序号,日期,商品,金额"
OCTOBER = [HEADER, "1,25/10/2026,蛋挞,10", "2,26/10/2026,面包,20", "3,27/10/2026,蛋糕,40"]
ROWS = ["1,2026-11-14,蛋挞,1", "2,2026-11-15,面包,2", "3,2026-11-16,蛋糕,4"]


@pytest.fixture
def notes_of(tmp_path, monkeypatch):
    for module in (creation, importing):
        monkeypatch.setattr(module, "index_values", lambda *_: None)
    file = tmp_path / "销售.csv"
    file.write_text("\n".join(OCTOBER), encoding="utf-8")
    create_project(tmp_path / "p", file)

    def notes_of(lines):
        file.write_text("\n".join(lines), encoding="gb18030")
        return import_files(tmp_path / "p", file, "update").notes

    return notes_of


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["麦香烘焙 销售流水", HEADER, *ROWS], "销售.csv：第 1 行在表头上方"),
        ([HEADER, *ROWS, "合计,,,7"], "第 5 行是合计"),
        ([HEADER, *ROWS, "合计,,,9"], "与各行相加的结果不一致"),
        ([HEADER, *ROWS, "制表人：小王,,,"], "第 5 行是备注"),
        ([HEADER, *ROWS[:2], HEADER, ROWS[2]], "第 4 行是重复的表头"),
        ([HEADER, *ROWS, "4,2026-11-17,蛋挞,-"], "销售.csv 的“金额”列：有 1 格"),
        ([HEADER, "1,01/12/2026,蛋挞,1"], "按“日/月/年”读取"),
        ([f"{HEADER},店员", *(f"{row},小李" for row in ROWS)], "新增的列：店员"),
    ],
)
def test_common_notes_are_in_the_pages_language_and_free_of_jargon(notes_of, lines, said):
    notes = notes_of(lines)
    chinese, english = ("\n".join(filter(None, (plain_note(n, language) for n in notes))) for language in ("zh", "en"))
    assert said in chinese
    assert not re.search("[A-Za-z]", chinese.replace(".csv", ""))
    assert not re.search("primary key|catalog|gb18030|--|Drafted", english)


def test_a_note_that_is_not_known_is_kept_and_a_doubtful_encoding_is_told():
    assert plain_note("a.csv: Something rare.", "zh") == "a.csv: Something rare."
    assert "换成 b.csv" in plain_note("a: It held a.csv, and now holds b.csv.", "zh")
    assert "乱码" in plain_note("a.csv: Read as cp1252 text. --encoding says otherwise.", "zh")
    assert "第 1, 2… 行" in plain_note("a.csv: Skipped rows 1, 2 and 7 more as totals: 'Total'.", "zh")
