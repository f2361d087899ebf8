"""The plain rendering: correct sentences for each kind of evidence, written by code."""

import re
from decimal import Decimal

from qwen_assistant.answer import (
    AnalysisEvidence,
    ChatEvidence,
    Evidence,
    EvidenceLocation,
    ForecastEvidence,
    Passage,
    PassageEvidence,
    PriceLineItem,
    PriceTotal,
    ResultColumn,
    TableEvidence,
    ToolFailure,
    ToolOutputEvidence,
    WeatherEvidence,
)
from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import join, quote, say
from qwen_assistant.language.words import Language, has_han, language_of
from qwen_assistant.project.views import ProjectData
from qwen_assistant.summary.figure_links import linked, with_numbers_linked
from qwen_assistant.summary.lines import TemplateReplyLine, format_cell, join_with_and
from qwen_assistant.summary.plain_analysis import analysis_lines
from qwen_assistant.summary.plain_forecast import forecast_lines
from qwen_assistant.summary.plain_table import table_lines
from qwen_assistant.summary.plain_weather import weather_lines

_MAX_QUOTED = 2
_MAX_OFFERED_TABLES = 8


def plain_lines(
    item: Evidence, language: Language, passages: list[Passage], offer: str = ""
) -> list[TemplateReplyLine]:
    """`offer` is what a greeting says that the project can answer."""
    match item:
        case TableEvidence():
            return table_lines(item, language)
        case WeatherEvidence():
            return weather_lines(item, language)
        case PassageEvidence():
            return _passages(item, language, passages)
        case ChatEvidence():
            examples = say("try_asking", language, examples=quote(item.examples, language)) if item.examples else ""
            return [TemplateReplyLine(say(item.topic, language) + offer + examples)]
        case ForecastEvidence():
            return forecast_lines(item, language)
        case AnalysisEvidence():
            return analysis_lines(item, language)
        case ToolOutputEvidence():
            return [TemplateReplyLine(with_numbers_linked(item.text, EvidenceLocation(field="data")))]
        case ToolFailure():
            return [TemplateReplyLine(item.reason)]


def offer_of(project: ProjectData, language: Language) -> str:
    tables, settings = project.reachable_tables, project.settings
    names = [table.name_in(language, name) for name, table in tables.database.catalog.tables.items()] if tables else []
    listed = join([*names[:_MAX_OFFERED_TABLES], *["…"] * (len(names) > _MAX_OFFERED_TABLES)], language)
    held = {
        "offer_tables": names,
        "offer_documents": settings.documents.folder,
        "offer_weather": settings.weather.place,
    }
    things = [say(key, language, names=listed) for key, is_held in held.items() if is_held]
    return say("offer", language, things=join_with_and(things, language)) if things else ""


def _passages(item: PassageEvidence, language: Language, passages: list[Passage]) -> list[TemplateReplyLine]:
    lines, quoted = [], item.passages[:_MAX_QUOTED]
    if item.total:
        lines = [TemplateReplyLine(total_sentence(item.total, language, passages, item.passages))]
        priced = {charge.passage for charge in item.total.charges if charge.price}
        quoted = [passage for passage in item.passages if passage not in priced]
    for passage in quoted:
        cell = EvidenceLocation(passage=item.passages.index(passage))
        lines.append(TemplateReplyLine(_quoted(passage, cell, passages.index(passage) + 1, not lines, language)))
    return lines


def total_sentence(
    total: PriceTotal, language: Language, passages: list[Passage], own: list[Passage] | None = None
) -> str:
    """`passages` are all of the reply's, which citations count; `own` those of the total's evidence, if fewer."""

    def money(amount: Decimal) -> str:
        symbol = {"美元": "$", "欧元": "€", "英镑": "£"}.get(total.unit) if language == "en" else None
        return format_cell(amount, ResultColumn("", symbol or total.unit, True), language)

    cells = [EvidenceLocation(passage=(own or passages).index(charge.passage)) for charge in total.charges]
    charges = ("，" if language == "zh" else ", ").join(
        say(
            "charge" if charge.label else "no_charge",
            language,
            label=with_numbers_linked(_charged_for(charge, language), cell),
            count=linked(str(charge.count), EvidenceLocation(derived=0, field="charges")),
            price=linked(money(charge.price), cell),
            citation=f"[{passages.index(charge.passage) + 1}]",
        )
        for charge, cell in zip(total.charges, cells, strict=True)
    )
    sources = (EvidenceLocation(derived=0, field="value"), *dict.fromkeys(cells))
    value = linked(money(total.value), *sources, expression=total.to_dict()["expression"])
    return say("price_total", language, total=value, charges=charges)


def _charged_for(charge: PriceLineItem, language: Language) -> str:
    label = one_line(charge.label, limit=60)
    return f"{charge.payer} ({label})" if language == "en" and charge.payer and has_han(label) else label


def _quoted(passage: Passage, cell: EvidenceLocation, number: int, is_first: bool, language: Language) -> str:
    """The passage's own words: code cannot paraphrase, nor tell whether they are an answer."""
    key = "nearest_passage" if is_first else "further_passage"
    remark = say("in_other_language", language) * (language_of(passage.text) != language)
    text = passage.text.replace("**", "")
    if "\n" in text:
        text = "\n" + re.sub(r"\n[\s|:-]*(?=\n)", "", text)
    lead = say(key, language, place=_place_of(passage, language), remark=remark)
    return f"{lead}{with_numbers_linked(text, cell)}{'' if has_han(text[-2:]) else ' '}[{number}]"


def _place_of(passage: Passage, language: Language) -> str:
    """The file, and the page and heading where it has them."""
    place = say("on_page", language, source=passage.source, page=passage.page) if passage.page else passage.source
    return say("under_heading", language, place=place, heading=passage.heading) if passage.heading else place
