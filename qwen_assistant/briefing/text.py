"""A briefing as Markdown, and as the plain lines that a chat takes."""

import re
from collections.abc import Iterable, Iterator

from qwen_assistant.answer import Answer
from qwen_assistant.answer.display.analysis_tables import AnalysisView
from qwen_assistant.answer.display.characters import encodable
from qwen_assistant.answer.display.sheets import DisplayTable, Entry, heading, sheet_of
from qwen_assistant.boards.layout import shows_totals
from qwen_assistant.briefing.contents import Briefing
from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language, language_of

_MAX_ROWS = 31
_MAX_LINE = 2_000
# Markup anywhere; a rule, or a list that would lose its sign or number; and what would make an address a link.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~&$#@]|^-(?=[- ]*$)|^\+(?= )|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )|:(?=//)|(?<=www)\.", re.I
)


def as_lines(briefing: Briefing) -> list[str]:
    """The briefing as plain lines, without its title."""
    lines = list(briefing.staleness)
    for section in briefing.sections:
        lines += ["", say("brief_plain_heading", briefing.language, title=section.title)]
        for item in section.items:
            lines += [f"▸ {item.title}"] * bool(item.title) + item.warnings + item.remarks
            lines += [line for answer in item.answers for line in answer.text.splitlines()]
    return [*lines, *[say("brief_nothing", briefing.language)] * (not briefing.sections), "", briefing.footer]


def as_markdown(briefing: Briefing) -> str:
    blocks = [f"# {_escaped(briefing.title)}", *_warnings(briefing.staleness)]
    queries: list[str] = []
    for section in briefing.sections:
        blocks.append(f"## {section.title}")
        for item in section.items:
            blocks += [f"### {_escaped(item.title)}"] * bool(item.title) + _warnings(item.warnings)
            blocks += map(_escaped, item.remarks)
            blocks += [block for answer in item.answers for block in _answer(answer)]
            ran = (sql for answer in item.answers for found in answer.evidence for sql in _queries(found.to_dict()))
            own = [block for block in map(_fenced, dict.fromkeys(ran)) if block not in queries]
            queries += [f"### {_escaped(item.title or section.title)}", *own] * bool(own)
    blocks += [say("brief_nothing", briefing.language)] * (not briefing.sections)
    blocks += [f"## {say('brief_sql', briefing.language)}", *queries] * bool(queries)
    return encodable("\n\n".join([*blocks, "---", _escaped(briefing.footer)]) + "\n")


def _warnings(sentences: list[str]) -> list[str]:
    return [f"> {_escaped(sentence)}" for sentence in sentences]


def _answer(answer: Answer) -> Iterator[str]:
    language = language_of(answer.question)
    yield from map(_escaped, filter(str.strip, answer.text.splitlines()))
    for sheet in sheets_of(answer):
        yield _table(sheet, language)
        if sheet.total_rows > _MAX_ROWS:
            yield say("rows_shown", language, shown=_MAX_ROWS, total=f"{sheet.total_rows:,}")


def sheets_of(answer: Answer) -> Iterator[DisplayTable]:
    """Its tables, but for those that only repeat its sentences: a single row, and most of an analysis's."""
    language = language_of(answer.question)
    for entry in (found.to_dict() for found in answer.evidence):
        if "findings" in entry:
            yield from (table.sheet for table in AnalysisView(entry, language).tables()[:1] if shows_totals(entry))
        elif (sheet := sheet_of(entry, language)) and len(sheet.rows) > 1:
            yield sheet


def _table(sheet: DisplayTable, language: Language) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    columns = (sheet.shown(position, language)[:_MAX_ROWS] for position in range(len(sheet.fields)))
    head = row(_escaped(heading(column, language)) for column in sheet.fields)
    rule = row("--:" if column.is_measure else "---" for column in sheet.fields)
    return "\n".join([head, rule, *(row(map(_escaped, cells)) for cells in zip(*columns, strict=True))])


def _queries(entry: Entry) -> list[str]:
    return [own["sql"] for own in (entry, *entry.get("derived", ()), *entry.get("findings", ())) if own.get("sql")]


def _fenced(sql: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`*", sql))))
    return f"{fence}sql\n{sql}\n{fence}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text, limit=_MAX_LINE))
