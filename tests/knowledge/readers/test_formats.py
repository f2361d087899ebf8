import zipfile

import docx
import pytest
import xlwt
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from qwen_assistant.knowledge.blocks import UnreadablePart
from qwen_assistant.knowledge.chunking import MAX_PASSAGE_WIDTH, passages_from
from qwen_assistant.knowledge.readers import read_blocks
from qwen_assistant.knowledge.search import DocumentLibrary
from tests.support.documents import NEW_PAGE, write_html, write_markdown, write_pdf, write_word, write_workbook

LONG = (
    "顾客购书后三十天内可以凭小票办理退货，图书须保持完好，不得有折痕或笔迹，退款按原支付方式退回，手续费每本5元。" * 2
)
PRICES = [["书名", "价格", "库存"], *([f"图书{n}号", f"{n}元", f"{n * 7}本"] for n in range(1, 121))]
HANDBOOK = ["# 书店手册", "## 退货", LONG, "## 价目", PRICES, "## 配送", "加急快递每单20元。"]
FAQ = [
    ["序号", "问题", "答案", "分类"],
    [1, "几点开门？", "九点开门，\n六点关门。", "营业"],
    [2, "能停车吗？", "能, 免费。", ""],
]
WRITERS = {"pdf": write_pdf, "docx": write_word, "html": write_html, "md": write_markdown}


def read(file):
    return passages_from(file.name, [block for block in read_blocks(file) if not isinstance(block, UnreadablePart)])


def sections(file):
    return [(passage.heading, passage.text) for passage in read(file)]


def assert_whole_table(passages):
    assert len(passages) > 1
    assert all(passage.text.startswith("| 书名 | 价格 | 库存 |\n| --- |") for passage in passages)
    rows = [line for passage in passages for line in passage.text.split("\n")[2:]]
    assert rows == [f"| {' | '.join(row)} |" for row in PRICES[1:]]


@pytest.mark.parametrize("suffix", WRITERS)
def test_passages_follow_headings_and_every_row_has_its_header(tmp_path, suffix):
    first, *table, last = read(WRITERS[suffix](tmp_path / f"handbook.{suffix}", HANDBOOK))
    assert (first.heading, first.text) == ("书店手册 › 退货", LONG)
    assert (last.heading, last.text) == ("书店手册 › 配送", "加急快递每单20元。")
    assert {passage.heading for passage in table} == {"书店手册 › 价目"}
    assert_whole_table(table)
    assert (first.page, last.page) == ((1, 4) if suffix == "pdf" else (None, None))


def test_a_blank_cell_keeps_its_place_between_narrow_columns(tmp_path):
    rows = [["Service", "Weekday", "Weekend"], ["Call-out fee", "65", "95"], ["Power flush", "", "450"]]
    SimpleDocTemplate(str(tmp_path / "fees.pdf")).build([Table(rows)])
    assert "| Power flush |  | 450 |" in read(tmp_path / "fees.pdf")[0].text


def test_a_pdf_table_needs_no_rules(tmp_path):
    assert_whole_table(read(write_pdf(tmp_path / "prices.pdf", [PRICES], ruled=False)))


def test_a_row_cut_by_a_page_break_is_mended(tmp_path):
    parts = [[PRICES[0], ["地图", "9元", "两本，另有一"]], NEW_PAGE, [["", "", "本在途"], PRICES[1]]]
    first, second = (passage.text.split("\n") for passage in read(write_pdf(tmp_path / "prices.pdf", parts)))
    assert first[2:] == ["| 地图 | 9元 | 两本，另有一本在途 |"]
    assert second == [*first[:2], "| 图书1号 | 1元 | 7本 |"]


def test_a_sentence_over_a_page_break_stays_whole(tmp_path):
    sentences = [
        f"Shelf {n} holds {n * 3} books and is dusted by the morning shift every other week." for n in range(70)
    ]
    passages = read(write_pdf(tmp_path / "shelves.pdf", [" ".join(sentences)]))
    assert " ".join(passage.text for passage in passages) == " ".join(sentences)
    assert all(passage.text.endswith("week.") for passage in passages)
    assert (passages[0].page, passages[-1].page) == (1, 2)


def test_like_lines_on_every_page_are_content_unless_they_are_in_the_margin(tmp_path):
    parts = [part for n in (1, 2, 3) for part in (f"Gate {n} opens at noon.", NEW_PAGE)]
    passages = read(write_pdf(tmp_path / "gates.pdf", parts))
    assert [(p.page, p.text) for p in passages] == [(n, f"Gate {n} opens at noon.") for n in (1, 2, 3)]


def test_columns_are_read_one_after_the_other_and_a_watermark_is_not(tmp_path):
    canvas = Canvas(str(tmp_path / "columns.pdf"))
    left, right = ([f"the {side} column goes on with its line number {n}" for n in range(8)] for side in ("one", "two"))
    canvas.setFontSize(11)
    for n in range(8):
        canvas.drawString(50, 700 - 14 * n, left[n])
        canvas.drawString(320, 700 - 14 * n, right[n])
    canvas.rotate(40)
    canvas.drawString(500, 400, "DRAFT")
    canvas.save()
    assert " ".join(read(tmp_path / "columns.pdf")[0].text.split()) == " ".join(left + right)


def test_word_without_styles_and_with_tracked_changes(tmp_path):
    document = docx.Document()
    document.add_paragraph("第一章 会员")
    document.add_paragraph().add_run("年费").bold = True
    paragraph = document.add_paragraph("年费为")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>399</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>429元。</w:t></w:r></w:ins>"))
    table = document.add_table(3, 2)
    for (row, column), text in {(0, 0): "卡", (0, 1): "权益", (1, 0): "金卡", (1, 1): "九折", (2, 1): "包邮"}.items():
        table.cell(row, column).text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    document.save(tmp_path / "members.docx")
    assert sections(tmp_path / "members.docx") == [
        ("第一章 会员 › 年费", "年费为429元。\n\n| 卡 | 权益 |\n| --- | --- |\n| 金卡 | 九折 |\n| 金卡 | 包邮 |")
    ]


@pytest.mark.parametrize("encoding", ["gb2312", "big5", "utf-8", "utf-16"])
def test_html_keeps_its_content_only(tmp_path, encoding):
    page = f"""<html><head><meta charset="{encoding}"><title>定金</title><style>p {{}}</style></head><body>
        <nav>Home</nav><ul><li><a href=a>A</a><li><a href=b>B</a><li><a href=c>C</a></ul><script>track()</script>
        <!-- draft --><p>每本<del>399</del><b>429</b>元，可以
        退。<span style="display: none">old</span></p><p>&lt;b&gt; <i>is</i> text</p><footer>ICP</footer>"""
    (tmp_path / "page.html").write_bytes(page.encode(encoding))
    assert sections(tmp_path / "page.html") == [("定金", "每本429元，可以退。\n\n<b> is text")]


def test_html_cells_that_span(tmp_path):
    (tmp_path / "t.htm").write_text(
        "<table><tr><th rowspan=2>Card<th colspan=2>Fee<tr><th>Month<th>Year<tr><td>Gold<td>5<td>50</table>"
    )
    assert read(tmp_path / "t.htm")[0].text == "| Card | Fee Month | Fee Year |\n| --- | --- | --- |\n| Gold | 5 | 50 |"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("停车免费。", encoding) for encoding in ("utf-8-sig", "utf-16", "gbk")),
        ("Parking is free, 停车免费。", "utf-16-le"),
        ("The café doesn’t open.", "cp1252"),
    ],
)
def test_encodings_and_line_ends_do_not_matter(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(f"Chapter 1\r\n{text}\r\n".encode(encoding))
    assert sections(tmp_path / "a.txt") == [("Chapter 1", text)]


def write_xls(file):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Sheet1")
    for r, row in enumerate(FAQ):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    workbook.save(file)


def write_csv(file):
    rows = [["", "", "", ""], *FAQ]
    file.write_text("\n".join(";".join(f'"{cell}"' for cell in row) for row in rows), encoding="gbk")


@pytest.mark.parametrize(
    ("name", "write"),
    [("a.xlsx", lambda file: write_workbook(file, {"Sheet1": FAQ})), ("a.xls", write_xls), ("a.csv", write_csv)],
)
def test_each_question_of_a_sheet_heads_its_answer(tmp_path, name, write):
    write(tmp_path / name)
    assert sections(tmp_path / name) == [
        ("几点开门？", "九点开门，\n六点关门。\n分类: 营业"),
        ("能停车吗？", "能, 免费。"),
    ]


def test_other_sheets_are_tables_with_their_figures_as_shown(tmp_path):
    sheets = {"价目": PRICES, "Rates": [["Rates for 2026"], ["Card", "Off", "Fee"], ["Gold", 0.15, 12.6]], "Old": FAQ}
    workbook = write_workbook(tmp_path / "a.xlsx", sheets)
    workbook["Rates"]["B3"].number_format, workbook["Old"].sheet_state = "0%", "hidden"
    workbook.save(tmp_path / "a.xlsx")
    *prices, rates = read(tmp_path / "a.xlsx")
    assert_whole_table(prices)
    assert rates.heading == "Rates"
    assert rates.text == "Rates for 2026\n\n| Card | Off | Fee |\n| --- | --- | --- |\n| Gold | 15% | 12.6 |"


def test_long_text_is_cut_with_nothing_lost(tmp_path):
    text = "第一句话在这里。" * 200 + "\n\n" + "x" * 2000 + "\n\n```\n# not a heading\n```"
    passages = read(write_markdown(tmp_path / "long.md", ["---\ndraft: true\n---", "# Title", text]))
    assert max(len(passage.text) for passage in passages) <= MAX_PASSAGE_WIDTH
    assert "".join("".join(passage.text for passage in passages).split()) == "".join(text.split())
    assert {passage.heading for passage in passages} == {"Title"}


def test_a_long_cell_stays_with_its_row_and_column(tmp_path):
    passages = read(write_markdown(tmp_path / "a.md", [[["卡", "条款"], ["金卡", LONG * 8]]]))
    assert passages[0].text.startswith("卡: 金卡\n条款: 顾客")
    assert len(passages) > 1
    assert all(passage.text.startswith("卡: 金卡\n") for passage in passages)


def test_a_heading_with_nothing_under_it_is_kept(tmp_path):
    assert sections(write_markdown(tmp_path / "a.md", ["# Notice", "## Closed today"])) == [("Notice", "Closed today")]


def write_scan(file, typed_page=False):
    canvas = Canvas(str(file))
    if typed_page:
        canvas.drawString(72, 500, "A typed cover.")
        canvas.showPage()
    canvas.drawInlineImage(Image.new("L", (20, 20)), 0, 0, 500, 800)
    canvas.drawString(72, 20, "Scanned with a phone")
    canvas.save()


def test_bad_files_are_named_and_the_rest_are_indexed(tmp_path):
    folder = tmp_path / "documents"
    folder.mkdir()
    good = write_pdf(folder / "good.pdf", ["Parking is free."]).read_bytes()
    write_pdf(folder / "locked.pdf", ["Secret."], encrypt="password")
    write_scan(folder / "scan.pdf")
    write_scan(folder / "half.pdf", typed_page=True)
    contents = {"cut.pdf": good[:300], "cut.docx": b"PK\3\4", "old.doc": b"x", "empty.md": b"", "~$lock.docx": b"x"}
    contents |= {"binary.txt": bytes(range(256)), "photo.png": b"x", "rows.csv": b"a,b\n" * 10_001}
    contents |= {"locked.xlsx": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")}
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    with (folder / "huge.txt").open("wb") as huge:
        huge.truncate(11_000_000)
    with zipfile.ZipFile(folder / "bomb.docx", "w") as archive:
        archive.writestr("part", "x")
        archive.filelist[0].file_size = 10**9

    changes = DocumentLibrary(folder, tmp_path / "index", None).update()
    assert changes.added == ["good.pdf", "half.pdf"]
    assert changes.partly_read == {"half.pdf": "these pages are pictures with no text: 2."}
    causes = {"locked.pdf": "encrypted", "locked.xlsx": "encrypted", "scan.pdf": "scanned", "cut.pdf": "damaged"}
    causes |= {"cut.docx": "damaged", "old.doc": "save it as .docx", "empty.md": "empty", "binary.txt": "not text"}
    causes |= {"photo.png": "only PDF", "rows.csv": "10,000 rows", "huge.txt": "10 MB", "bomb.docx": "500 MB"}
    assert changes.skipped.keys() == causes.keys()
    assert [name for name, cause in causes.items() if cause not in changes.skipped[name]] == []


def test_a_file_that_takes_too_long_is_given_up_and_the_next_is_read(tmp_path):
    (tmp_path / "a.html").write_text("<p><b>x</b><i>y</i></p>" * 400_000)
    (tmp_path / "b.txt").write_text("Parking is free.\n\n" * 6_000)
    library = DocumentLibrary(tmp_path, tmp_path / ".index", None, read_seconds=1.5)
    changes = library.update()
    assert changes.added == ["b.txt"]
    assert "no progress for 1.5 s" in changes.skipped["a.html"]
