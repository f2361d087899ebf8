"""A briefing as one HTML page, which has no script and loads nothing."""

from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from qwen_assistant.answer import Answer
from qwen_assistant.answer.display import markup
from qwen_assistant.answer.display.characters import encodable
from qwen_assistant.answer.display.charts import Chart
from qwen_assistant.answer.display.pictures import inline_svg
from qwen_assistant.boards.layout import shown_and_folded
from qwen_assistant.briefing.contents import Briefing
from qwen_assistant.briefing.text import sheets_of
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import language_of

_MAX_MAILED_ROWS = 31
_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def as_html(briefing: Briefing, for_mail: bool = False) -> str:
    """`for_mail` leaves out the charts and the folded SQL, which mail programs do not draw."""
    names = count(1)

    def parts_of(answer: Answer) -> Markup:
        content, language = answer.to_dict(), language_of(answer.question)
        if for_mail:
            sheets = (sheet for sheet in sheets_of(answer) if len(sheet.rows) <= _MAX_MAILED_ROWS)
            tables = [markup.table(sheet, language) for sheet in sheets]
            return Markup("<br>").join(answer.text.splitlines()) + Markup("".join(tables))
        shown, folded = shown_and_folded(content, language)
        parts = [_drawn(block) if isinstance(block, Chart) else block for block in shown]
        title = say("pin_evidence", briefing.language)
        parts += [f'<details class="evidence"><summary>{title}</summary>{"".join(folded)}</details>'] * bool(folded)
        return Markup("".join([markup.answer(content, str(next(names)), language), *parts]))

    nothing = say("brief_nothing", briefing.language)
    page = _ENVIRONMENT.get_template("page.html")
    return encodable(page.render(briefing=briefing, parts_of=parts_of, style=Markup(markup.STYLE), nothing=nothing))


def _drawn(chart: Chart) -> str:
    return f"<div>{markup.note(chart.caption)}{inline_svg(chart)}</div>"
