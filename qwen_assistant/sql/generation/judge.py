"""The judge: compares results in pairs, each pair in both orders, since models favour a position."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from qwen_assistant.answer import ToolFailure, TraceStep, to_text
from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.language.error_wording import cause_of
from qwen_assistant.models.chat_model import ChatModel
from qwen_assistant.prompts import render
from qwen_assistant.request_scope import in_background
from qwen_assistant.sql.generation.candidates import SqlCandidateGroup
from qwen_assistant.sql.generation.extraction import as_text, object_in
from qwen_assistant.sql.generation.prompt_builder import PromptTooLong, SqlPromptBuilder, reply_tokens
from qwen_assistant.sql.generation.trimming import clip, tokens_in

# Four contenders make twelve calls.
MAX_CONTENDERS = 4
_MAX_ROWS, _MAX_CELL, _MAX_REPLY_TOKENS = 10, 60, 600
_CHOICE = re.compile(r"\W*(?:(?:answer|candidate|query|winner)\W*)?(a|b|neither|none)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class PairwiseVerdict:
    """The judge's answer to one comparison, shown in one order."""

    shown: tuple[SqlCandidateGroup, ...]
    # With `is_given`, None means that neither is right.
    winner: SqlCandidateGroup | None = None
    is_given: bool = False
    reason: str = ""
    advice: str = ""

    @property
    def step(self) -> TraceStep:
        winner = self.winner.best.name if self.winner else "neither" if self.is_given else None
        details = {"compared": [group.best.name for group in self.shown], "winner": winner, "reason": self.reason}
        return TraceStep("judge", details | ({"advice": self.advice} if self.advice else {}))


@dataclass(frozen=True)
class JudgeDecision:
    """The winning group over all verdicts. `is_content` is false if the judge finds even that one wrong."""

    winner: SqlCandidateGroup
    is_content: bool = True
    reason: str = ""
    advice: str = ""
    verdicts: tuple[PairwiseVerdict, ...] = ()


def judge_groups(model: ChatModel, contenders: list[SqlCandidateGroup], briefing: SqlPromptBuilder) -> JudgeDecision:
    """Has the judge pick a group. If it fails, or its answer depends on the order shown, the earlier one wins."""
    contenders = contenders[:MAX_CONTENDERS]
    showings = permutations(contenders, min(2, len(contenders)))
    pending = [in_background(partial(_verdict, model, shown, briefing)) for shown in showings]
    verdicts = tuple(future.result() for future in pending)
    preferred = Counter((v.winner, frozenset(v.shown)) for v in verdicts if v.winner)
    won = [(group, pair) for (group, pair), times in preferred.items() if times == len(pair)]
    points = {group: sum(1 if group is other else -1 for other, pair in won if group in pair) for group in contenders}
    winner = max(contenders, key=points.__getitem__)
    given = [verdict for verdict in verdicts if verdict.is_given and winner in verdict.shown]
    against = [verdict for verdict in given if verdict.winner is None]
    in_favour = [verdict for verdict in given if verdict.winner is winner]
    if len(against) > len(in_favour):
        advice = " ".join(dict.fromkeys(verdict.advice or verdict.reason for verdict in against)).strip()
        return JudgeDecision(winner, False, against[0].reason, advice, verdicts)
    reasons = (verdict.reason for verdict in in_favour if (winner, frozenset(verdict.shown)) in won)
    return JudgeDecision(winner, reason=next(reasons, ""), verdicts=verdicts)


def _verdict(model: ChatModel, shown: tuple[SqlCandidateGroup, ...], briefing: SqlPromptBuilder) -> PairwiseVerdict:
    try:
        room = (briefing.room_after_question("judge", model.profile) - 40) // len(shown)
        answers = [(letter, _described(group, room)) for letter, group in zip("AB", shown, strict=False)]
        prompt = briefing.prompt("judge", model.profile, render("sql_answers", answers=answers))
        max_tokens = min(_MAX_REPLY_TOKENS, reply_tokens(model.profile))
        reply = model.completion(prompt, temperature=0, max_tokens=max_tokens).text
    except (ModelError, PromptTooLong) as error:
        return PairwiseVerdict(shown, reason=cause_of(error, "en"))
    content = object_in(reply, "winner")
    choice = _CHOICE.fullmatch(as_text(content["winner"]) if content else reply[:100])
    winners = {"neither": None, "none": None} | dict(zip("ab", shown, strict=False))
    if not choice or choice[1].lower() not in winners:
        return PairwiseVerdict(shown, reason="The reply holds no verdict.")
    reason, advice = (one_line(as_text(content.get(key)), limit=600) for key in ("reason", "advice"))
    return PairwiseVerdict(shown, winners[choice[1].lower()], True, reason, advice)


def _described(group: SqlCandidateGroup, tokens: int) -> str:
    table = group.best.outcome
    if isinstance(table, ToolFailure):
        return clip(f"No query. {table.reason}", tokens)
    rows = [table.columns, *([one_line(to_text(c), limit=_MAX_CELL) for c in row] for row in table.rows[:_MAX_ROWS])]
    result = clip("\n".join([f"Rows in its result: {table.total_rows}", *map(" | ".join, rows)]), tokens // 3)
    sql = "\n".join(map(str.strip, (table.sql_in_dialect or table.sql).splitlines()))
    return f"```sql\n{clip(sql, tokens - tokens_in(result) - 10)}\n```\n{result}"
