from qwen_agent.tools.base import register_tool

from qwen_assistant.answer import Evidence, Failure, PassageEvidence
from qwen_assistant.errors import one_line
from qwen_assistant.knowledge.prices.party import Party, read_party
from qwen_assistant.knowledge.prices.total import total_for
from qwen_assistant.language.messages import say
from qwen_assistant.language.periods import find_periods
from qwen_assistant.language.questions import asks_about_a_rule
from qwen_assistant.language.words import blank, content_words, names_in, phrase_book
from qwen_assistant.project.project import Project
from qwen_assistant.tools.base import EvidenceTool, Fit
from qwen_assistant.tools.context import Context

MAX_PASSAGES = 3
_MOST_OF_THE_QUESTION = 0.6


@register_tool("rag_tool")
class RAGTool(EvidenceTool):
    description = "Searches the business's documents: rules, prices, opening hours, policies and how-to."

    def description_for(self, project: Project) -> str:
        titles = project.library.titles if project.library else []
        return f"{self.description} Documents: {one_line('; '.join(titles) or 'none', limit=1000)}."

    def fit(self, question: str, context: Context) -> Fit:
        library = context.project.library
        if library is None:
            return Fit.NONE
        if (party := _party(question, context.project)) and any(item.payer for item in party.items):
            return Fit.STRONG
        coverage = library.coverage(_topic(question, context.project))
        if coverage >= _MOST_OF_THE_QUESTION or asks_about_a_rule(question):
            return Fit.LIKELY
        return Fit.WEAK if coverage else Fit.NONE

    def gather(self, question: str, context: Context) -> Evidence:
        library = context.project.library
        if library is None:
            return Failure(self.name, say("no_documents", context.language))
        party, is_dated = _party(question, context.project), bool(find_periods(question, context.project.today))
        if party and (priced := total_for(party, library, is_dated)):
            return priced
        passages = library.relevant(_topic(question, context.project), MAX_PASSAGES)
        if not passages and party and party.other_words:
            passages = library.relevant(" ".join(sorted(party.other_words)), MAX_PASSAGES)
        return PassageEvidence(passages) if passages else Failure(self.name, say("no_passages", context.language))


def has_passages(question: str, context: Context) -> bool:
    library = context.project.library
    return library is not None and bool(library.relevant(_topic(question, context.project), 1))


def _party(question: str, project: Project) -> Party | None:
    periods = find_periods(question, project.today, "future")
    # What was paid is in the tables.
    if any(period.end < project.today for period in periods):
        return None
    names = names_in(question, project.own_names)
    return read_party(blank(question, [*(period.span for period in periods), *(name.span for name in names)]))


def _topic(question: str, project: Project) -> str:
    """Without the business's name, which any of its documents would match, and with the word for what is asked."""
    names = names_in(question, project.own_names)
    # "Next Saturday" would match any passage that mentions Saturdays.
    days = [p.span for p in find_periods(question, project.today) if not p.repeats and (p.end - p.start).days < 2]
    rest = blank(question, [*days, *(found.span for found in names)]).replace("█", "")
    implied = [meaning for found in phrase_book("asks_for").find(rest) for meaning in found.meanings]
    return " ".join([rest, *implied]) if content_words(rest) else question
