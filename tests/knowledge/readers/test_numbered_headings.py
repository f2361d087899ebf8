"""Headings such as 1.1.2 in the type of the text around them. All the text is invented."""

import pytest
from reportlab.pdfgen.canvas import Canvas

from qwen_assistant.knowledge.chunking import passages_from
from qwen_assistant.knowledge.readers import read_blocks
from tests.support.documents import write_pdf, write_word

TEXT = "员工应当提前三天申请，并且经过主管的批准。"
PROSE = "Ask three days ahead."
CONTENTS = ["1 Leave", "1.1 Rest", "1.1.1 Lunch", "2 Pay", "2.1 Dates"]


def headings(file):
    # On a PDF's only page, nothing shows that its header and number recur.
    blocks = [block for block in read_blocks(file) if "内部资料" not in block.text]
    return [passage.heading for passage in passages_from(file.name, blocks)]


@pytest.mark.parametrize(("suffix", "write"), [("pdf", write_pdf), ("docx", write_word)])
@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            ["# 休假", "1.1 种类", "1.1.1 婚假", TEXT, "1.1.2年假", TEXT, "1. 申请表", "2. 照片", "1.2 销假", TEXT],
            ["休假 › 1.1 种类 › 1.1.1 婚假", "休假 › 1.1 种类 › 1.1.2年假", "休假 › 1.2 销假"],
        ),
        (
            ["1 Leave", "1.1 Sick days", PROSE, "1.2. Moving", PROSE, "2 Pay", "2.1 Dates", PROSE, "3 Help", PROSE],
            ["1 Leave › 1.1 Sick days", "1 Leave › 1.2. Moving", "2 Pay › 2.1 Dates", "3 Help"],
        ),
        (
            ["第一章 休假", "1.1 婚假", "（一）条件", TEXT, "1.2 年假", TEXT, "第二章 考勤", "2.1 打卡", TEXT],
            ["第一章 休假 › 1.1 婚假 › （一）条件", "第一章 休假 › 1.2 年假", "第二章 考勤 › 2.1 打卡"],
        ),
        (
            ["1.1 Leave", f"1.1.1 {PROSE}", f"1.1.2 {PROSE}", "1.2 Pay", f"1.2.1 {PROSE}"],
            ["1.1 Leave", "1.2 Pay"],
        ),
        *(
            (
                [*(f"{line}{page}" for line in CONTENTS), *CONTENTS[:3], PROSE, *CONTENTS[3:], PROSE],
                ["", "1 Leave › 1.1 Rest › 1.1.1 Lunch", "2 Pay › 2.1 Dates"],
            )
            for page in ("", " 3")
        ),
        (["1.1 Rest 2", "1.2 Pay 3", PROSE, "1.1 Rest", PROSE, "1.2 Pay", PROSE], ["", "1.1 Rest", "1.2 Pay"]),
        (["Bring these:", "2.1 Passport", "2.2 Photo", "2.3 Form", PROSE], [""]),
        (["1. Passport", PROSE, "2. Photo", PROSE], [""]),
        (["3.1 须遵守下列规定：", TEXT, f"3.2 {TEXT}", TEXT], [""]),
        (["1.5 Litre Bottle", PROSE, "2.5 Litre Bottle", PROSE, "1.1 million visitors", PROSE, "1.2 kg", PROSE], [""]),
        (["1.1万元以下", TEXT, "1.2万元以上", TEXT, "3.15 消费者日", TEXT, "5.1 劳动节", TEXT], [""]),
        (["Figure 1.1 Staff", PROSE, "Figure 1.2 Pay", PROSE, "2026.1.1 Opening", PROSE], [""]),
    ],
    ids=range(13),
)
def test_numbers_make_headings_only_of_an_outline(tmp_path, suffix, write, parts, expected):
    assert headings(write(tmp_path / f"a.{suffix}", parts)) == expected


@pytest.mark.parametrize("font", ["Helvetica", "Helvetica-Bold"])
def test_a_heading_needs_no_space_around_it(tmp_path, font):
    full = "Every member of staff may ask for this, and the manager of the branch answers within a week."
    titles = ["1 Staff", "1.1 Leave", "1.1.1 Leave for Moving House and for Other Family Matters", "1.1.2 Study"]
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for n, line in enumerate([*titles[:3], full, full, titles[3], full, full]):
        canvas.setFont(font if line in titles else "Helvetica", 11)
        number, _, words = line.partition(" ")
        for x, text in [(60, number), (110, words)] if line in titles else [(60, line)]:
            canvas.drawString(x, 700 - 14 * n, text)
    canvas.save()
    assert headings(tmp_path / "a.pdf") == [f"1 Staff › 1.1 Leave › {title}" for title in titles[2:]]
