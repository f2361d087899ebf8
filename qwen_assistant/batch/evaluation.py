"""Scores answers against gold SQL."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError
from tqdm import tqdm

from qwen_assistant.answer import ModelUsage, QueryResult, TableEvidence, to_json_value
from qwen_assistant.assistant import QwenAssistant
from qwen_assistant.batch.answering import BatchAnswerer, gold_result
from qwen_assistant.batch.concurrency import as_finished, check_concurrency
from qwen_assistant.batch.inputs import BatchItem, items_from, parse_list, read_text
from qwen_assistant.batch.run import total_usage
from qwen_assistant.batch.scoring import is_right
from qwen_assistant.batch.workspace import BatchOptions, BatchWorkspace
from qwen_assistant.errors import AssistantError, UsageError, one_line
from qwen_assistant.files import first_problem
from qwen_assistant.language.questions import checked_question
from qwen_assistant.sql.tables import DatabaseWithVocabulary

Verdict = Literal["right", "wrong", "passed_on", "not_scored"]

REPORT_VERSION = 1
_ROWS_SHOWN = 5


class _EvalCase(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    kind: str | None = None
    question: str
    # None: no figure may be given.
    sql: str | None
    ordered: bool | None = False
    # Asked first, in the same conversation.
    after: str | list[str] | None = None


@dataclass(kw_only=True)
class EvalCaseScore:
    id: str
    kind: str = "none"
    question: str = ""
    verdict: Verdict = "not_scored"
    method: str = "none"
    # Why it was passed on or not scored.
    reason: str = ""
    # A model failed, or this program did.
    was_cut_short: bool = False
    gold_sql: str | None = None
    sql: str | None = None
    # The first few.
    gold_rows: list[Any] | None = None
    rows: list[Any] | None = None
    usage: ModelUsage = field(default_factory=ModelUsage)

    def judge(self, gold: QueryResult | None, result: QueryResult | None, ordered: bool) -> None:
        self.gold_rows, self.rows = (to_json_value(r.rows[:_ROWS_SHOWN]) if r else None for r in (gold, result))
        has_rows = bool(result and result.rows)
        if gold is None:
            # A model that is down has not declined.
            self.verdict = "wrong" if has_rows else "passed_on" if self.was_cut_short else "right"
        elif result and is_right(gold.rows, result.rows, ordered, percentages=True):
            self.verdict = "right"
        else:
            self.verdict = "wrong" if has_rows else "passed_on"


def evaluate(
    path: Path, sources: BatchOptions, routing_mode: str | None = None, concurrency: int = 4
) -> dict[str, Any]:
    """The report, as `eval --json` prints it."""
    check_concurrency(concurrency)
    entries = _read_entries(path)
    items = items_from(entries, path)
    # An item of a batch file that has no SQL is not a case.
    cases = [(e, item) for e, item in zip(entries, items, strict=True) if not _is_batch_item(e) or e.get("sql")]
    if not cases:
        raise UsageError(f"{path} holds no case with gold SQL.")
    with BatchWorkspace(sources) as workspace:
        # Rows are scored, so nobody need be paid to put them into words.
        workspace.project.settings.models.summarizer = "none"
        workspace.project.settings.take_flags(routing_mode)
        scorer = _EvalScorer(workspace, items)
        scores: dict[int, EvalCaseScore] = {}
        with (
            tqdm(total=len(cases), unit="case") as progress,
            closing(as_finished(lambda case: (case[1].position, scorer.score(*case)), cases, concurrency)) as lots,
        ):
            for lot in lots:
                scores.update(lot)
                progress.update(len(lot))
    return _report([scores[position] for position in sorted(scores)])


def _read_entries(path: Path) -> list[Any]:
    text = read_text(path)
    if text.lstrip().startswith("["):
        return parse_list(text, path)
    entries = []
    for line in filter(str.strip, text.split("\n")):
        try:
            entries.append(json.loads(line))
        except (ValueError, RecursionError):
            entries.append(None)
    if entries and not any(isinstance(entry, dict) for entry in entries):
        raise UsageError(f"{path} is neither JSON Lines nor a JSON list.")
    return entries


def _is_batch_item(entry: object) -> bool:
    return isinstance(entry, dict) and "sql_id" in entry


class _EvalScorer:
    def __init__(self, workspace: BatchWorkspace, items: list[BatchItem]) -> None:
        self._workspace = workspace
        self._answers = BatchAnswerer(workspace, items)
        self._assistant = QwenAssistant(workspace.project, keeps_history=False)

    def score(self, entry: Any, item: BatchItem) -> EvalCaseScore:
        score = EvalCaseScore(id=str(item.sql_id if item.sql_id is not None else item.position))
        try:
            if not isinstance(entry, dict):
                raise UsageError("It is not a JSON object.")
            case = _EvalCase.model_validate(entry)
            score.id, score.question, score.gold_sql = case.id or score.id, checked_question(case.question), case.sql
            score.kind = case.kind or str(entry.get("复杂度") or score.kind)
            if _is_batch_item(entry):
                self._score_item(case, item, score)
            else:
                self._score_question(case, score)
        except ValidationError as error:
            score.reason = first_problem(error)
        except AssistantError as error:
            score.reason = str(error)
        except Exception as error:
            score.reason, score.was_cut_short = f"{type(error).__name__}: {one_line(error)}", True
        return score

    def _score_question(self, case: _EvalCase, score: EvalCaseScore) -> None:
        workspace = self._workspace
        if not workspace.has_data:
            raise UsageError("A case without a sql_id needs --project.")
        gold = None if case.sql is None else self._gold(case.sql, workspace.tables)
        conversation_id = None
        for question in (*([case.after] if isinstance(case.after, str) else case.after or []), case.question):
            answer = self._assistant.ask(question, conversation_id)
            conversation_id, score.usage = answer.conversation_id, total_usage([score.usage, answer.usage])
        score.was_cut_short = answer.status == "failed"
        tables = [evidence for evidence in answer.evidence if isinstance(evidence, TableEvidence)]
        result = None
        if tables:
            table = tables[-1]
            score.method, score.sql = table.method, table.sql
            result = self._assistant.sql(table.sql) if table.is_limited else QueryResult(table.columns, table.rows)
        score.reason = "" if result and result.rows else answer.text
        score.judge(gold, result, bool(case.ordered))

    def _score_item(self, case: _EvalCase, item: BatchItem, score: EvalCaseScore) -> None:
        """Asks the item as `batch` does, since a conversation has no place for its knowledge and table list."""
        if item.problem or case.sql is None:
            raise UsageError(item.problem)
        workspace = self._workspace
        if workspace.has_data:
            gold = self._gold(case.sql, workspace.tables)
        else:
            with workspace.bench(item) as bench:
                gold = self._gold(case.sql, bench.tables)
                if not bench.test_rows:
                    raise UsageError("It has no test rows, and on empty tables a wrong query looks right.")
        outcome = self._answers.answer(item)
        score.method, score.sql, score.reason = outcome.method or score.method, outcome.sql or None, outcome.error
        score.usage, score.was_cut_short = outcome.usage, outcome.was_cut_short
        score.judge(gold, outcome.result, bool(case.ordered))

    def _gold(self, sql: str, tables: DatabaseWithVocabulary) -> QueryResult:
        gold = gold_result(sql, self._workspace.dialect, tables.database)
        if isinstance(gold, str):
            raise UsageError(f"The gold SQL does not run: {gold}")
        return gold


def _report(scores: list[EvalCaseScore]) -> dict[str, Any]:
    scored = [score for score in scores if score.verdict != "not_scored"]

    def grouped(key: Callable[[EvalCaseScore], str]) -> dict[str, dict[str, int]]:
        return {name: _tally([s for s in scored if key(s) == name]) for name in dict.fromkeys(map(key, scored))}

    return {
        "version": REPORT_VERSION,
        "total": _tally(scored),
        "by_method": grouped(lambda score: score.method),
        "by_kind": grouped(lambda score: score.kind),
        "not_scored": len(scores) - len(scored),
        "cut_short": sum(score.was_cut_short for score in scores),
        "cases": [asdict(score) for score in scores],
    }


def _tally(scores: list[EvalCaseScore]) -> dict[str, int]:
    verdicts = {verdict: sum(s.verdict == verdict for s in scores) for verdict in ("right", "wrong", "passed_on")}
    return {"cases": len(scores), **verdicts, **asdict(total_usage([score.usage for score in scores]))}
