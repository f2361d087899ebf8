"""Turns the evidence into the reply: a model's checked draft where possible, with the plain rendering as fallback."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Literal

from qwen_agent.llm.schema import ASSISTANT, USER, Message

from qwen_assistant.answer import (
    AnalysisEvidence,
    ChatEvidence,
    Evidence,
    ForecastEvidence,
    PassageEvidence,
    Status,
    TableEvidence,
    ToolFailure,
    TracedFigure,
    WeatherEvidence,
    passages_of,
)
from qwen_assistant.errors import ModelError
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import content_words, has_han
from qwen_assistant.models.chat_model import CallPriority, ChatModel, conversation
from qwen_assistant.project.views import ProjectData
from qwen_assistant.prompts import render
from qwen_assistant.summary.check.checker import DraftChecker
from qwen_assistant.summary.drafts import NoAnswerInPassages, checked_sentences, whole_sentences
from qwen_assistant.summary.evidence_prompt import evidence_for_prompt
from qwen_assistant.summary.figure_links import unlinked
from qwen_assistant.summary.figures.facts import DraftRejected
from qwen_assistant.summary.plain import offer_of, plain_lines
from qwen_assistant.summary.plain_analysis import analysis_caveats, analysis_left_to_say
from qwen_assistant.summary.plain_forecast import forecast_caveats, forecast_left_to_say
from qwen_assistant.summary.plain_table import has_rows, table_caveats, table_left_to_say
from qwen_assistant.summary.plain_weather import weather_caveats
from qwen_assistant.tools.context import QuestionContext

_DRAFTS = 2
_MAX_EVIDENCE_TOKENS = 4_000
_MAX_ROWS_FOR_A_WEAK_MODEL = 5


class Summarizer:
    """Writes one question's reply. `status`, `figures` and `written_by` are final once `write` has run to its end."""

    def __init__(self, context: QuestionContext, evidence: list[Evidence]) -> None:
        self._context = context
        self._language = context.language
        self.evidence = list(evidence)
        self.written_by: Literal["model", "plain"] = "plain"
        self.figures: list[TracedFigure] = []
        self._text = ""
        self._pending_space = ""

    @property
    def status(self) -> Status:
        outcomes = {self._outcome(item) for item in self._in_reply}
        if "answered" in outcomes:
            has_gaps = any(isinstance(item, WeatherEvidence) and item.is_partial for item in self._in_reply)
            return "partial" if has_gaps or len(outcomes) > 1 else "answered"
        worst_first: tuple[Status, ...] = ("failed", "refused", "clarify")
        return next((status for status in worst_first if status in outcomes), "no_evidence")

    def write(self) -> Iterator[str]:
        """Streams the reply. A piece that has been yielded is never taken back."""
        checker = None
        if any(map(_has_findings, self._in_reply)):
            checker = yield from self._from_model()
        elif len(self._in_reply) == 1 and isinstance(chat := self._in_reply[0], ChatEvidence):
            yield from self._from_general_knowledge("needed" if chat.topic == "general" else "spare")
        for position, item in enumerate(self.evidence):
            if not (isinstance(item, ToolFailure) and item.superseded):
                yield from self._paragraph(*unlinked(self._left_to_say(position, checker), position))
                notes = (" " * (self._language == "en")).join(self._caveats(item, checker))
                yield from self._paragraph(*unlinked(notes, position))

    def _left_to_say(self, position: int, checker: DraftChecker | None) -> str:
        """The plain rendering, less what the model has said already."""
        item = self.evidence[position]
        is_begun = isinstance(item, ChatEvidence) or (checker is not None and position in checker.stated)
        given = checker.rows_given(position) if checker else set()
        is_greeting = isinstance(item, ChatEvidence) and item.topic == "greeting"
        offer = offer_of(self._context.project, self._language) if is_greeting else ""
        lines = plain_lines(item, self._language, passages_of(self.evidence), offer)
        is_told = self.written_by == "model" and is_begun
        if isinstance(item, TableEvidence) and has_rows(item):
            lines = [] if is_told and not item.has_ties else table_left_to_say(item, given, self._language)
        elif isinstance(item, ForecastEvidence):
            left = forecast_left_to_say(item, lines, given, self._text)
            # A draft that gives no interval at all gains the first.
            lines = left[: int(not given and len(left) == len(lines))] if is_told else left
        elif isinstance(item, AnalysisEvidence) and is_told:
            cells = [cell for figure in self.figures for cell in figure.cells if cell.evidence == position]
            lines = analysis_left_to_say(item, cells, self._text, self._language)
        elif is_told:
            total = item.total if isinstance(item, PassageEvidence) else None
            lines = lines[:1] if total and f"{total.value:f}" not in self._text.replace(",", "") else []
        return "\n".join(line.text for line in lines if line.row not in given)

    def _caveats(self, item: Evidence, checker: DraftChecker | None) -> list[str]:
        """What a reply must say whoever wrote it, and does not say yet: the period, the row count, the source."""
        text, language = self._text, self._language
        if isinstance(item, TableEvidence):
            return table_caveats(item, text, language)
        if isinstance(item, WeatherEvidence):
            return weather_caveats(item, text, language)
        if isinstance(item, AnalysisEvidence):
            return analysis_caveats(item, text, language)
        if isinstance(item, PassageEvidence) and checker:
            used = (
                n for n, own in enumerate(passages_of(self.evidence), 1) if n in checker.cited and own in item.passages
            )
            uncited = [f"[{number}]" for number in used if f"[{number}]" not in text]
            return [say("sources", language, citations="".join(uncited))] if uncited else []
        return forecast_caveats(item) if isinstance(item, ForecastEvidence) else []

    @property
    def _in_reply(self) -> list[Evidence]:
        return [item for item in self.evidence if not (isinstance(item, ToolFailure) and item.superseded)]

    def _outcome(self, item: Evidence) -> Status:
        if isinstance(item, ToolFailure):
            return item.status
        if isinstance(item, ChatEvidence):
            return "answered" if item.topic != "general" or self.written_by == "model" else "no_evidence"
        return "answered" if _has_findings(item) else "no_evidence"

    def _writer(self) -> ChatModel | None:
        model = self._context.model("summarizer")
        return model if model and self._language in model.profile.languages else None

    def _from_model(self) -> Generator[str, None, DraftChecker | None]:
        """Streams the model's checked draft, with one retry, and returns the checker, which knows what was said.

        Returns None if no model was asked, since a checker is costly to set up.
        """
        model = self._writer()
        prompt = self._weak_prompt(model) if model and model.profile.weak else None
        if model is None or (model.profile.weak and prompt is None):
            return None
        checker = checker_for(self._context.project, self.evidence, self._context.question)
        checker.wording.lacks_weather = any(
            isinstance(item, ToolFailure) and item.tool == WeatherEvidence.tool for item in self._in_reply
        )
        if prompt:
            checker.wording.allowed_words = set(content_words(prompt[-1].content))
        prompt = prompt or self._prompt(model, checker)
        retry: list[Message] = []
        length = 90 if model.profile.weak else 700
        for _ in range(_DRAFTS):
            checker.start_draft()
            try:
                with closing(model.write(prompt + retry, temperature=0, max_tokens=length, need="spare")) as text:
                    for piece in checked_sentences(whole_sentences(text, model), checker, self._text):
                        yield from self._append(piece.text, piece.figures)
            except DraftRejected as rejection:
                advice = render("summarizer_retry", problem=rejection, shown=self._text)
                retry = [Message(ASSISTANT, rejection.sentence or "…"), Message(USER, advice)]
            except NoAnswerInPassages:
                self._withdraw_passages()
                break
            except ModelError:
                break
            else:
                self.written_by = "model"
                break
        return checker

    def _weak_prompt(self, model: ChatModel) -> list[Message] | None:
        """The prompt for a weak model: one statement to put in its own words. None for any other evidence.

        It gets no passage, since it would drop a "not", which no check sees.
        """
        item, *others = self._in_reply
        if others or not isinstance(item, TableEvidence | WeatherEvidence):
            return None
        # Given some of the rows, it would tell them as all of them.
        if isinstance(item, TableEvidence) and item.total_rows > _MAX_ROWS_FOR_A_WEAK_MODEL:
            return None
        facts, *more = (unlinked(line.text)[0] for line in plain_lines(item, self._language, []))
        if more or (has_han(facts) and "zh" not in model.profile.languages):
            return None
        question = render("summarizer_weak_question", facts=facts, question=self._context.question)
        return conversation(render("summarizer_weak_system"), question)

    def _prompt(self, model: ChatModel, checker: DraftChecker) -> list[Message]:
        context = self._context
        budget = min(_MAX_EVIDENCE_TOKENS, model.profile.context_tokens // 2)
        question = render(
            "summarizer_question",
            evidence=evidence_for_prompt(self.evidence, checker.grids, self._language, budget),
            question=context.question,
            earlier=context.earlier,
            # A query's own dates say when it is of.
            today=None if all(isinstance(item, TableEvidence) for item in self._in_reply) else context.project.today,
        )
        system = render(
            "summarizer_system",
            language=self._language,
            has_rows=bool(checker.grids),
            has_chart=any(isinstance(item, TableEvidence) and item.chart for item in self.evidence),
            has_passages=bool(passages_of(self.evidence)),
            has_forecast=any(isinstance(item, ForecastEvidence) for item in self.evidence),
            has_other_parts=not all(map(_has_findings, self._in_reply)),
        )
        return conversation(system, question)

    def _withdraw_passages(self) -> None:
        if not self._text:
            nothing = ToolFailure(PassageEvidence.tool, say("no_passages", self._language))
            self.evidence = [
                nothing if isinstance(item, PassageEvidence) and not item.total else item for item in self.evidence
            ]

    def _from_general_knowledge(self, need: CallPriority) -> Iterator[str]:
        """Streams the model's own answer. There is no evidence to check it against, and a label says so."""
        context, model = self._context, self._writer()
        if model is None or model.profile.weak:
            return
        earlier = [text for turn in context.earlier for text in (turn.question, turn.reply[:300])]
        system = render("chat", business=context.project.settings.name, language=self._language)
        messages = conversation(system, *earlier, context.question)
        try:
            with closing(model.write(messages, max_tokens=700, need=need)) as text:
                for sentence in whole_sentences(text, model):
                    yield from self._append(sentence)
        except (ModelError, DraftRejected):
            pass
        if self._text:
            self.written_by = "model"
            yield from self._paragraph(say("not_from_data", self._language))

    def _append(self, piece: str, figures: Sequence[TracedFigure] = ()) -> Iterator[str]:
        """Adds a piece to the reply. Trailing white space is held back, so that the reply never ends in any."""
        if piece.strip():
            text = self._pending_space + piece.rstrip() if self._text else piece.strip()
            self._text += text
            self.figures += [figure.moved(len(self._text) - len(piece.rstrip())) for figure in figures]
            self._pending_space = piece[len(piece.rstrip()) :]
            yield text

    def _paragraph(self, text: str, figures: Sequence[TracedFigure] = ()) -> Iterator[str]:
        if text and text not in self._text:
            self._pending_space = "\n"
            yield from self._append(text, figures)


def _has_findings(item: Evidence) -> bool:
    if isinstance(item, AnalysisEvidence):
        return bool(item.derived)
    return has_rows(item) if isinstance(item, TableEvidence) else not isinstance(item, ChatEvidence | ToolFailure)


def checker_for(project: ProjectData, evidence: list[Evidence], question: str) -> DraftChecker:
    rows = [row for item in evidence if isinstance(item, TableEvidence) for row in item.rows]
    # Even with no finding, a reply about an analysis may not name a stored value.
    analyses = [item for item in evidence if isinstance(item, AnalysisEvidence)]
    rows += [tuple(finding.segment.values()) for item in analyses for finding in item.findings]
    tables = project.tables if rows or analyses else None
    library = project.library if passages_of(evidence) else None
    cells = {cell for row in rows for cell in row if isinstance(cell, str)}
    stored_names = tables.other_names(cells) if tables else None
    embed = library.embed if library and library.has_vectors else None
    return DraftChecker(evidence, question, project.today, stored_names, project.own_names, embed)
