"""Writes invented documents in each format."""

import docx
import openpyxl
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

FONT = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(FONT))
NEW_PAGE = object()


def write_pdf(file, parts, ruled=True, **options):
    """A part is a paragraph, a heading after # or ##, a table's rows, or NEW_PAGE. Pages get a header and a number."""

    def furnish(canvas, document):
        canvas.setFont(FONT, 9)
        canvas.drawString(72, 810, "枫叶书店 内部资料")
        canvas.drawCentredString(300, 30, f"第 {document.page} 页")

    def flowable(part):
        if part is NEW_PAGE:
            return PageBreak()
        if isinstance(part, list):
            rules = [("GRID", (0, 0), (-1, -1), 0.5, "black")] * ruled
            return Table(part, colWidths=130, style=[("FONTNAME", (0, 0), (-1, -1), FONT), *rules])
        size = 18 if part.startswith("# ") else 14 if part.startswith("## ") else 11
        font, wrap = ("Helvetica", None) if part.isascii() else (FONT, "CJK")
        style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.4, spaceAfter=9, wordWrap=wrap)
        return Paragraph(part.lstrip("# "), style)

    SimpleDocTemplate(str(file), **options).build(list(map(flowable, parts)), onFirstPage=furnish, onLaterPages=furnish)
    return file


def write_word(file, parts):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "枫叶书店 内部资料"
    for part in parts:
        if isinstance(part, list):
            table = document.add_table(0, len(part[0]))
            for row in part:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif part.startswith("#"):
            document.add_heading(part.lstrip("# "), part.count("#"))
        else:
            document.add_paragraph(part)
    document.save(file)
    return file


def write_html(file, parts):
    def markup(part):
        if isinstance(part, list):
            return "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in part) + "</table>"
        tag = f"h{part.count('#')}" if part.startswith("#") else "p"
        return f"<{tag}>{part.lstrip('# ')}</{tag}>"

    file.write_text("\n".join(map(markup, parts)), encoding="utf-8")
    return file


def write_markdown(file, parts):
    def table(rows):
        return "\n".join("|".join(row) for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])

    file.write_text("\n\n".join(table(part) if isinstance(part, list) else part for part in parts), encoding="utf-8")
    return file


def write_workbook(file, sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return workbook
