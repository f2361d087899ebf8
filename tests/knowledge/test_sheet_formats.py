"""A spreadsheet's cells are read as shown."""

import zipfile

import openpyxl
import pytest
import xlwt

from qwen_assistant.knowledge.chunking import passages_from
from qwen_assistant.knowledge.readers import read_blocks

HEADER = ["Card", "Fee", "Refund", "Bonus"]


def write_xlsx(file, share):
    book = openpyxl.Workbook()
    for row in (HEADER, ["Gold", 12, share, share], ["Gold", 12, share, share]):
        book.active.append(row)
    for cell in ("C2", "D2", "C3", "D3"):
        book.active[cell].number_format = "0%"
    book.active["B2"].number_format = '0"%"'
    book.save(file)


def write_xls(file, share):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet1")
    formats = ["General", '0"%"', "0%", "0.0%"]
    for r, row in enumerate((HEADER, ["Gold", 12, share, share], ["Gold", 12, share, share])):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell, xlwt.easyxf(num_format_str=formats[c]))
    book.save(file)


def text_cell(word, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{word}</text:p></table:table-cell>'


def save_ods(file, rows):
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1"><table:table-row>{"".join(map(text_cell, HEADER))}</table:table-row>'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )


def write_ods(file, share):
    save_ods(
        file,
        f'<table:table-row table:number-rows-repeated="2">{text_cell("Gold")}'
        '<table:table-cell office:value-type="float" office:value="12"/>'
        f'<table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="{share}"/>'
        "</table:table-row>",
    )


@pytest.mark.parametrize(("share", "shown"), [(0.15, "15%"), (1, "100%")])
@pytest.mark.parametrize(("name", "write"), [("a.xlsx", write_xlsx), ("a.xls", write_xls), ("a.ods", write_ods)])
def test_a_percentage_is_not_read_as_its_fraction(tmp_path, name, write, share, shown):
    write(tmp_path / name, share)
    (passage,) = passages_from(name, read_blocks(tmp_path / name))
    assert passage.text.splitlines()[2:] == [f"| Gold | 12 | {shown} | {shown} |"] * 2


def test_a_merged_cell_of_an_ods_file_is_repeated(tmp_path):
    first = text_cell("Gold", 'table:number-rows-spanned="2"') + "".join(map(text_cell, "abc"))
    second = "<table:covered-table-cell/>" + "".join(map(text_cell, "def"))
    save_ods(tmp_path / "a.ods", "".join(f"<table:table-row>{row}</table:table-row>" for row in (first, second)))
    (passage,) = passages_from("a.ods", read_blocks(tmp_path / "a.ods"))
    assert passage.text.splitlines()[2:] == ["| Gold | a | b | c |", "| Gold | d | e | f |"]
