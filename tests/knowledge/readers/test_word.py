"""Links, automatic numbers and broken parts of Word files. All the text is invented."""

import sqlite3
import zipfile
from contextlib import closing

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from qwen_assistant.knowledge.blocks import HeadingBlock, ParagraphBlock, TableBlock
from qwen_assistant.knowledge.folder import READERS_VERSION
from qwen_assistant.knowledge.readers import read_blocks
from qwen_assistant.knowledge.readers.numerals import numeral
from qwen_assistant.knowledge.search import DocumentLibrary
from tests.support.documents import write_word

ADDRESS = "https://example.test/form"


def elements(markup):
    return list(parse_xml(f"<w:body {nsdecls('w', 'r')}>{markup}</w:body>"))


@pytest.fixture
def read(tmp_path):
    def read_markup(body, numbering="", styles=""):
        document = docx.Document()
        link = document.part.relate_to(ADDRESS, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        document.part.numbering_part.element[:] = elements(numbering)
        document.styles.element.extend(elements(styles))
        document.element.body[:0] = elements(body.replace("$link", link))
        document.save(tmp_path / "a.docx")
        return read_blocks(tmp_path / "a.docx")

    return read_markup


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(words, *instruction):
    begin, middle, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return (
        begin + "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in instruction) + middle + words + end
    )


def level(depth, template, number_format="decimal", start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{number_format}"/>{more}'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
    )


def definition(number, *levels):
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(levels)}</w:abstractNum>{instance(number, number)}'


def instance(number, of, more=""):
    return f'<w:num w:numId="{number}"><w:abstractNumId w:val="{of}"/>{more}</w:num>'


def item(number, depth=0, text="文。", more=""):
    place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    return f"<w:p><w:pPr>{place}{more}</w:pPr>{run(text)}</w:p>"


def numbers(blocks):
    return [block.text.removesuffix("文。").strip() for block in blocks]


@pytest.mark.parametrize(
    ("link", "text"),
    [
        (f'<w:hyperlink r:id="$link">{run("the ")}{run("form")}</w:hyperlink>', f"the form ({ADDRESS})"),
        (f'<w:hyperlink r:id="$link" w:anchor="b">{run("it")}</w:hyperlink>', f"it ({ADDRESS}#b)"),
        (f'<w:hyperlink r:id="$link">{run("example.test/form")}</w:hyperlink>', "example.test/form"),
        (f'<w:hyperlink w:anchor="b">{run("above")}</w:hyperlink>', "above"),
        (f'<w:hyperlink r:id="lost">{run("it")}</w:hyperlink>', "it"),
        (f"<w:fldSimple w:instr=' HYPERLINK \"mailto:a@b.test\" '>{run('us')}</w:fldSimple>", "us (a@b.test)"),
        (field(run("it"), ' HYPERLINK "https://example', '.test/form" \\o "A tip" \\h'), f"it ({ADDRESS})"),
        (field(field(run("3"), "PAGEREF b"), f'HYPERLINK {ADDRESS} \\l "b"'), f"3 ({ADDRESS}#b)"),
        (field(run("above"), 'HYPERLINK \\l "b"'), "above"),
    ],
    ids=range(9),
)
def test_a_link_keeps_its_address(read, link, text):
    assert read(f"<w:p>{run('See ')}{link}{run(' today.')}</w:p>") == [ParagraphBlock(f"See {text} today.")]


def test_levels_count_and_start_again(read):
    numbering = definition(
        1,
        level(0, "第%1条", "chineseCountingThousand", start=10),
        level(1, "%1.%2", more="<w:isLgl/>"),
        level(2, "(%3)", "lowerLetter"),
        level(3, "%4)", "upperRoman", more='<w:lvlRestart w:val="0"/>'),
    )
    found = numbers(read("".join(item(1, depth) for depth in (0, 1, 2, 2, 3, 1, 2, 0, 3, 1)), numbering))
    assert found == ["第十条", "10.1", "(a)", "(b)", "I)", "10.2", "(a)", "第十一条", "II)", "11.2"]


def test_lists_go_on_unless_they_have_a_start_of_their_own(read):
    numbering = definition(1, level(0, "%1.")) + definition(2, level(0, "", "bullet")) + instance(3, 1)
    numbering += instance(4, 1, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>')
    numbering += instance(5, 1, f'<w:lvlOverride w:ilvl="0">{level(0, "%1、", "chineseCounting")}</w:lvlOverride>')
    deleted = item(1, text="", more='<w:rPr><w:del w:id="1" w:author="a"/></w:rPr>')
    body = item(1) + deleted + item(1, text="") + "".join(map(item, (2, 3, 4, 4, 5, 0, 99)))
    assert numbers(read(body, numbering)) == ["1.", "-", "3.", "7.", "8.", "九、", "", ""]


def test_styles_give_numbers_and_so_do_cells(read):
    numbering = definition(1, '<w:numStyleLink w:val="Outline"/>') + definition(3, level(0, "%1"))
    levels = level(0, "第%1章", "chineseCounting"), level(1, "第%2条", more='<w:pStyle w:val="Article"/>')
    numbering += definition(2, '<w:styleLink w:val="Outline"/>', *levels)
    numbered = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    styles = f'<w:style w:styleId="Chapter"><w:basedOn w:val="Heading1"/>{numbered}</w:style>'
    styles += f'<w:style w:styleId="Article">{numbered}</w:style>'
    styles += '<w:style w:styleId="Own"><w:basedOn w:val="Article"/></w:style>'
    parts = {"Chapter": "总则", "Article": "文。", "Own": "文。"}
    body = "".join(f'<w:p><w:pPr><w:pStyle w:val="{name}"/></w:pPr>{run(text)}</w:p>' for name, text in parts.items())
    rows = [(item(0, text="序号"), item(0, text="物品")), *[(item(3, text=""), item(0, text="伞"))] * 2]
    body += "<w:tbl>" + "".join(f"<w:tr><w:tc>{a}</w:tc><w:tc>{b}</w:tc></w:tr>" for a, b in rows) + "</w:tbl>"
    assert read(body, numbering, styles) == [
        HeadingBlock("第一章 总则", 2),
        ParagraphBlock("第1条 文。"),
        ParagraphBlock("第2条 文。"),
        TableBlock([["序号", "物品"], ["1", "伞"], ["2", "伞"]]),
    ]


@pytest.mark.parametrize(
    ("count", "number_format", "text"),
    [
        (49, "lowerRoman", "xlix"),
        (28, "upperLetter", "BB"),
        (105, "chineseCountingThousand", "一百零五"),
        (2, "chineseLegalSimplified", "贰"),
        (3, "decimalEnclosedCircleChinese", "③"),
        (11, "ideographTraditional", "11"),
        (12, "ordinal", "12th"),
        (22, "ordinal", "22nd"),
        (3, "decimalZero", "03"),
    ],
)
def test_numerals(count, number_format, text):
    assert numeral(count, number_format) == text


@pytest.mark.parametrize("target", ["../NULL", "media/image1.png", "#place"])
def test_a_broken_picture_link_costs_no_text(tmp_path, target):
    link = f'<Relationship Id="r99" Type="{RELATIONSHIP_TYPE.IMAGE}" Target="{target}"/></Relationships>'
    whole = write_word(tmp_path / "whole.docx", ["# Lockers", "They cost 17 a term."])
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(tmp_path / "a.docx", "w") as broken:
        for name in source.namelist():
            broken.writestr(name, source.read(name).replace(b"</Relationships>", link.encode()))
    assert read_blocks(tmp_path / "a.docx") == [HeadingBlock("Lockers", 2), ParagraphBlock("They cost 17 a term.")]


def test_what_earlier_readers_indexed_is_read_again(tmp_path):
    (tmp_path / "a.md").write_text("Lockers cost 17 a term.")
    DocumentLibrary(tmp_path, tmp_path / ".index", None).update()
    with closing(sqlite3.connect(tmp_path / ".index" / "documents.sqlite")) as index:
        index.execute("UPDATE documents SET stamp = replace(stamp, ?, '')", [f" {READERS_VERSION}"])
        index.execute("UPDATE passages SET text = 'Lockers'")
        index.commit()
        assert DocumentLibrary(tmp_path, tmp_path / ".index", None).update().changed == []
        assert index.execute("SELECT text FROM passages").fetchall() == [("Lockers cost 17 a term.",)]
