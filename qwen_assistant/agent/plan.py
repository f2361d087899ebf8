"""Decides each step's calls, from the mode, the rules, the model and what has been found so far."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from qwen_assistant.agent import routing
from qwen_assistant.agent.calls import MAX_CALLS, MAX_STEPS, Call, days_found
from qwen_assistant.agent.picker import Picks, pick
from qwen_assistant.answer import Evidence, Failure, Routing, TableEvidence
from qwen_assistant.errors import ModelError
from qwen_assistant.language.periods import find_periods
from qwen_assistant.models.chat_model import Need
from qwen_assistant.project.settings import RoutingMode
from qwen_assistant.rules.classifier import (
    DEFAULT_TOOL,
    best_call,
    classify,
    for_each_part,
    ranked,
    runner_up,
    shortcut,
)
from qwen_assistant.rules.day_references import day_pointer
from qwen_assistant.rules.follow_up import opens_a_topic
from qwen_assistant.rules.parts import linked, on_the_threads_day
from qwen_assistant.store.turns import Turn
from qwen_assistant.tools.base import EvidenceTool, Fit, as_observation
from qwen_assistant.tools.context import Context

_MAX_DAYS_KEPT = 31


class Plan:
    """For one question. Whoever makes the calls adds them to `calls`, and what they found to `evidence`."""

    # Set with the first pick.
    _routing: Routing

    def __init__(self, tools: dict[str, EvidenceTool], context: Context, mode: RoutingMode) -> None:
        self._tools = tools
        self._context = context
        self._mode = mode
        self._steps_taken = 0
        self.calls: list[Call] = []
        self.evidence: list[Evidence] = []

    @property
    def routing(self) -> Routing:
        is_direct = self._mode in ("database_direct", "chat_direct")
        return routing.direct(self._mode, self.calls) if is_direct else self._routing

    def as_turn(self, reply: str) -> Turn:
        answered = [
            call
            for call, item in zip(self.calls, self.evidence, strict=True)
            if call.tool != "chat_tool" and (not isinstance(item, Failure) or item.can_be_followed)
        ]
        is_alone = len(answered) == 1 or len(self.calls) == 1
        question = (answered or self.calls)[0].question if is_alone else self._context.question
        threads = [item.thread for item in self.evidence if isinstance(item, TableEvidence | Failure) and item.thread]
        days = tuple(next((d for d in map(days_found, self.evidence) if 0 < len(d) <= _MAX_DAYS_KEPT), []))
        # "And Sunday?" is about the part that has a day.
        last = next(
            (call for call in reversed(answered) if call.tool != DEFAULT_TOOL), answered[-1] if answered else None
        )
        if last is None and self.calls[0].tool == "sql_tool" and opens_a_topic(question, self._context.project):
            # What follows is about this question, though it had no answer, and not about the one before it.
            return Turn(question, reply, "sql_tool")
        return Turn(question, reply, last.tool if last else None, threads[-1] if threads else (), days)

    def steps(self) -> Iterator[list[Call]]:
        """Each step's calls. It resumes once they have run."""
        question, tools = self._context.question, self._tools
        if self._mode == "database_direct":
            yield [Call("sql_tool", question)]
        elif self._mode != "llm_only" and (calls := shortcut(question, tools, self._context)):
            self._routing = routing.by_rules(calls, Fit.CERTAIN)
            yield from self._in_steps(calls)
            if self._found_nothing() and (picks := self._ask_model()):
                others = self._vetted(picks)
                yield from self._second_try([c for c in others if c.tool not in (calls[0].tool, "chat_tool")])
        elif picks := self._ask_model():
            yield from self._led_by_the_model(picks)
        else:
            calls = classify(question, tools, self._context)
            self._routing = routing.by_rules(calls, min(call.fit for call in calls))
            yield from self._in_steps(calls)
            if self._found_nothing():
                yield from self._second_try(runner_up(self.calls[0], tools, self._context))

    def _in_steps(self, calls: list[Call]) -> Iterator[list[Call]]:
        """All that wait for no other at once, then those whose day has been found."""
        found: dict[Call, Evidence] = {}
        while waiting := [call for call in calls if call not in found]:
            is_last = self._steps_taken >= MAX_STEPS - 1
            ready = [call for call in waiting if is_last or call.after not in waiting]
            days = [days_found(found[call.after]) if call.after in found else [] for call in ready]
            made = [c.on(d) if d else on_the_threads_day(c, self._context) for c, d in zip(ready, days, strict=True)]
            if fresh := [call for call in dict.fromkeys(made) if call not in self.calls]:
                self._steps_taken += 1
                yield fresh
            found |= {call: self.evidence[self.calls.index(run)] for call, run in zip(ready, made, strict=True)}

    def _led_by_the_model(self, picks: Picks) -> Iterator[list[Call]]:
        """It is shown the results, and asked again, only while it wants to be or has left a part out."""
        calls = self._vetted(picks)
        self._routing = routing.by_model(calls, picks.calls)
        while calls:
            yield from self._in_steps(calls)
            if self._steps_taken >= MAX_STEPS or len(self.calls) >= MAX_CALLS:
                return
            if not (picks.wants_more or self._left_out(self.calls)):
                return
            picks = self._ask_model() or Picks([])
            calls = [call for call in self._vetted(picks) if call not in self.calls and call.tool != "chat_tool"]
        yield from self._in_steps([self._with_known_day(call) for call in self._left_out(self.calls)])

    def _left_out(self, calls: list[Call]) -> list[Call]:
        """The parts that plainly belong to a tool which has no call."""
        parts = for_each_part(self._context.question, self._tools, self._context)
        called = {call.tool for call in calls}
        return [
            part for part in parts if len(calls) < len(parts) and part.tool not in called and part.fit >= Fit.LIKELY
        ]

    def _with_known_day(self, call: Call) -> Call:
        """A later step's "that day" is the one that an earlier step found."""
        is_pointed_to = day_pointer(call.question) and not find_periods(call.question, self._context.project.today)
        if call.arguments or call.tool == DEFAULT_TOOL or not (call.after or is_pointed_to):
            return call
        days = next(filter(None, map(days_found, self.evidence)), [])
        return call.on(days) if days else replace(call, after=self.calls[0])

    @property
    def _is_led_by_the_model(self) -> bool:
        return bool(self.calls) and self._routing.method == "enhanced_llm"

    def _found_nothing(self) -> bool:
        return [item.status if isinstance(item, Failure) else None for item in self.evidence] == ["no_evidence"]

    def _second_try(self, calls: list[Call]) -> Iterator[list[Call]]:
        """If it finds something, the first failure is left out of the reply; if not, the second is."""
        if calls:
            self._routing = routing.then(self._routing, calls)
            yield calls
            found = any(not isinstance(item, Failure) for item in self.evidence)
            for n, item in enumerate(self.evidence):
                if isinstance(item, Failure) and (n == 0) == found:
                    self.evidence[n] = replace(item, superseded=True)

    def _ask_model(self) -> Picks | None:
        """None when no model is able to pick."""
        context = self._context
        model = context.model("picker")
        if model is None:
            return None
        able = model.profile.tool_calls != "none" and context.language in model.profile.languages
        if not able and self._mode != "llm_only":
            return None
        # After a shortcut that found nothing, it starts afresh.
        results = map(as_observation, self.evidence)
        observed = list(zip(self.calls, results, strict=True)) if self._is_led_by_the_model else []
        need: Need = "needed" if self._mode == "llm_only" and not observed else "wanted"
        try:
            return pick(model, self._tools, context, need, observed)
        except ModelError:
            return None

    def _vetted(self, picks: Picks) -> list[Call]:
        context, calls = self._context, picks.calls
        if self._is_led_by_the_model:
            return [self._with_known_day(self._kept_from_invention(call)) for call in calls]
        # With nothing to split or resolve, a model's rewording can only lose something.
        if len(calls) == 1 and not (context.earlier or picks.wants_more or self._left_out(calls)):
            calls = [replace(calls[0], question=context.question)]
        calls = list(map(self._kept_from_invention, calls)) or [Call(DEFAULT_TOOL, context.question)]
        return linked(calls, partial(best_call, tools=self._tools, context=context), context)

    def _kept_from_invention(self, call: Call) -> Call:
        """A question about the business must find evidence or fail; chat_tool would make up a policy."""
        if call.tool != "chat_tool":
            return call
        question, context = call.question, self._context
        fits = dict(ranked(question, self._tools, context))
        tables = context.project.reachable_tables
        about_business = (
            fits.get(DEFAULT_TOOL, Fit.NONE) >= Fit.LIKELY
            or (tables is not None and bool(tables.read(question).terms))
            or any(name.lower() in question.lower() for name in context.project.business_names)
        )
        return Call(DEFAULT_TOOL, question) if about_business and "chat_tool" not in fits else call
