"""rag_tool: searches the documents, and adds up a party's price from them."""

from typing import TYPE_CHECKING, Any

from qwen_assistant.answer import Evidence, PassageEvidence, ToolFailure
from qwen_assistant.errors import DocumentsUnreachable, one_line
from qwen_assistant.knowledge.prices.party import PartyToPrice, read_party
from qwen_assistant.knowledge.prices.total import total_for
from qwen_assistant.language.error_wording import say_to_asker
from qwen_assistant.language.messages import say
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.words import blank, content_words, names_in, phrase_book
from qwen_assistant.project.views import ProjectData
from qwen_assistant.sql.review.findings import ReviewFinding
from qwen_assistant.tools.base import Tool
from qwen_assistant.tools.calls import ToolCall, ToolResult
from qwen_assistant.tools.context import QuestionContext

if TYPE_CHECKING:
    from qwen_assistant.knowledge.search import DocumentLibrary

MAX_PASSAGES = 3
_MOST_OF_THE_QUESTION = 0.6
_NOTHING_FOUND = ReviewFinding(
    "no passages",
    False,
    "No passage was found. Search once more in other words or in the documents' language, "
    "call another tool if one fits, or call nothing.",
)


class BuiltInRagTool(Tool):
    name = PassageEvidence.tool
    suits_small_models = True
    description = (
        "Searches the business's documents: rules, prices, opening hours, policies and how-to. "
        "It adds up a party's price if asked just so: 'How much for 2 adults and 1 child?'"
    )

    def function_for(self, project: ProjectData) -> dict[str, Any]:
        titles = one_line("; ".join(project.library.titles if project.library else []) or "none", limit=1000)
        return dict(self.function) | {"description": f"{self.description} Documents: {titles}."}

    def run(self, call: ToolCall, context: QuestionContext) -> ToolResult:
        found = passages_for(call.question, context)
        found_nothing = isinstance(found, ToolFailure) and found.status == "no_evidence"
        return ToolResult(call, found, [_NOTHING_FOUND] * (found_nothing and context.project.library is not None))


def passages_for(question: str, context: QuestionContext) -> Evidence:
    library = context.project.library
    if library is None:
        return ToolFailure(BuiltInRagTool.name, say("no_documents", context.language))
    try:
        return _search(question, library, context)
    except DocumentsUnreachable as error:
        # The whole path is for the owner's log, not for whoever asks.
        library.tell_of_folder(error)
        reason = say_to_asker("documents_unreachable", context.language, folder=library.folder_name)
        return ToolFailure(BuiltInRagTool.name, reason, "failed")


def _search(question: str, library: "DocumentLibrary", context: QuestionContext) -> Evidence:
    party, is_dated = party_in(question, context.project), bool(find_periods(question, context.project.today))
    # A model's wording may hold words that no price accounts for, where the user's own does not.
    own = party and party_in(context.question, context.project)
    for each in filter(None, (own if own and party and _payers(party) in ([], _payers(own)) else None, party)):
        if priced := total_for(each, library, is_dated):
            return priced
    passages = library.relevant(topic_of(question, context.project), MAX_PASSAGES)
    if not passages and party and party.other_words:
        passages = library.relevant(" ".join(sorted(party.other_words)), MAX_PASSAGES)
    return (
        PassageEvidence(passages)
        if passages
        else ToolFailure(BuiltInRagTool.name, say("no_passages", context.language))
    )


def _payers(party: PartyToPrice) -> list[tuple[int, str]]:
    return sorted((item.count, item.payer) for item in party.items if item.count)


def is_mostly_covered(question: str, project: ProjectData) -> bool:
    """Whether the documents hold most of its words."""
    return (
        project.library is not None and project.library.coverage(topic_of(question, project)) >= _MOST_OF_THE_QUESTION
    )


def has_passages(question: str, context: QuestionContext) -> bool:
    library = context.project.library
    return library is not None and library.has_relevant(topic_of(question, context.project))


def party_in(question: str, project: ProjectData) -> PartyToPrice | None:
    periods = find_periods(question, project.today, "future")
    # What was paid is in the tables.
    if any(period.end < project.today for period in periods):
        return None
    names = names_in(question, project.own_names)
    return read_party(blank(question, [*(period.span for period in periods), *(name.span for name in names)]))


def topic_of(question: str, project: ProjectData) -> str:
    """The search text: without the business's name, which any document would match, and with the implied words."""
    names = names_in(question, project.own_names)
    # "Next Saturday" would match any passage that mentions Saturdays.
    days = [p.span for p in find_periods(question, project.today) if not p.repeats and (p.end - p.start).days < 2]
    rest = blank(question, [*days, *(found.span for found in names)]).replace("█", "")
    implied = [meaning for found in phrase_book("asks_for").find(rest) for meaning in found.meanings]
    return " ".join([rest, *implied]) if content_words(rest) else question
