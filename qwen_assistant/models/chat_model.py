"""A back end as a qwen-agent model, which charges its calls to one question.

qwen-agent's own clients make a connection per call, drop token counts, retry a wrong key, and send tool results
without `tool_call_id`. This class takes their place under the same `chat` interface.
"""

import logging
import math
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, Literal

from qwen_agent.llm.function_calling import BaseFnCallModel
from qwen_agent.llm.schema import ASSISTANT, SYSTEM, USER, Message
from qwen_agent.utils.tokenization_qwen import count_tokens

from qwen_assistant.errors import ModelError, ServerBusy
from qwen_assistant.models.adaptations import RequestAdaptations, context_named_in, refuses_tools
from qwen_assistant.models.backend import START_AGAIN, ChatRequest, Chunk, ModelBackend, ModelHttpError, PromptTruncated
from qwen_assistant.models.concurrency import concurrency_slot
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.models.retrying_request import deliver
from qwen_assistant.models.streamed_reply import StreamedReply, to_wire
from qwen_assistant.models.usage_tracker import QuestionUsageTracker, SpendingLimit

log = logging.getLogger(__name__)

# qwen-agent adds a random seed, which some servers refuse. The others are this class's own options: `made_for` is the
# profile behind a prompt that its caller can make again.
_NOT_SENT = ("seed", "is_optional", "need", "made_for")

# The option `need`, which counts only where ModelTimeouts are set. Code takes over from a "wanted" call once
# the model has stopped responding; and from a "spare" one as soon as the model is slow or has no slot free.
CallPriority = Literal["needed", "wanted", "spare"]


@dataclass(frozen=True)
class ChatCompletion:
    text: str
    # It was cut short by `max_tokens`.
    was_cut_off: bool


class ModelProfileChanged(Exception):
    """The server takes no tools, or has a smaller context. A prompt made for the new profile may succeed.

    Only a caller that gives the option `made_for` gets it.
    """


class _ModelStartedThinking(Exception):
    """Aborts a reply in which the model began to think, to retry with another way of turning that off."""


def conversation(system: str, *turns: str) -> list[Message]:
    """A system message, then the user and the assistant by turns."""
    return [Message(SYSTEM, system), *(Message((USER, ASSISTANT)[n % 2], text) for n, text in enumerate(turns))]


class ChatModel(BaseFnCallModel):
    """One question's client for a model: it queues for a slot, keeps to the spending limit and adapts requests."""

    def __init__(
        self,
        backend: ModelBackend,
        usage_tracker: QuestionUsageTracker,
        spending: SpendingLimit,
        limits: Sequence[threading.Semaphore],
    ) -> None:
        super().__init__({"model": backend.name, "generate_cfg": {"use_raw_api": True, "max_input_tokens": 0}})
        self._backend = backend
        self._usage_tracker = usage_tracker
        self._spending = spending
        self._limits = limits
        # Whether the last reply was cut short by `max_tokens`. Threads that share a model use `completion`.
        self.was_cut_off = False

    @property
    def profile(self) -> ModelProfile:
        """The current profile, which changes with what is learned of the server."""
        return self._backend.profile

    @property
    def backend(self) -> ModelBackend:
        return self._backend

    @property
    def calls_left(self) -> int:
        return self._spending.calls - self._usage_tracker.usage.model_calls

    def write(self, messages: list[Message], **options: Any) -> Generator[str, None, None]:
        """The reply's text so far, each time it grows."""
        with closing(self.chat(messages, extra_generate_cfg=options)) as replies:
            for reply in replies:
                yield reply[0].content

    def complete(self, messages: list[Message], **options: Any) -> str:
        return ["", *self.write(messages, **options)][-1]

    def completion(self, messages: list[Message], *, is_optional: bool = False, **options: Any) -> ChatCompletion:
        """The whole reply. If a call that `is_optional` fails, the model is not taken to be down."""
        *_, reply = self.chat(messages, extra_generate_cfg=options | {"is_optional": is_optional})
        return ChatCompletion(reply[0].content, (reply[0].extra or {}).get("was_cut_off", False))

    def _chat_no_stream(self, messages: list[Message], generate_cfg: dict[str, Any]) -> list[Message]:
        return list(self._chat_stream(messages, False, generate_cfg))[-1]

    def _chat_stream(
        self, messages: list[Message], delta_stream: bool, generate_cfg: dict[str, Any]
    ) -> Iterator[list[Message]]:
        request = {key: value for key, value in generate_cfg.items() if key not in _NOT_SENT}
        request["messages"] = to_wire(messages)
        need: CallPriority = generate_cfg.get("need", "needed")
        try:
            if need == "spare" and self.is_silent:
                service = self._backend.service
                raise service.starting() if self._backend.is_starting else service.silent()
            self._backend.start()
            yield from self._adapting(request, need)
        except ModelError as error:
            if generate_cfg.get("made_for", self.profile) != self.profile and _is_about_the_prompt(error):
                if isinstance(error, PromptTruncated):
                    log.warning("%s Trying a shorter prompt.", error)
                raise ModelProfileChanged from error
            if not generate_cfg.get("is_optional"):
                self._usage_tracker.report(self._backend, error)
            raise

    def _adapting(self, request: ChatRequest, need: CallPriority) -> Iterator[list[Message]]:
        """Retries, each time without one thing that the server refused. A change is remembered only if it helps."""
        backend, trial = self._backend, self._backend.adaptations
        while True:
            body = trial.applied_to(request)
            try:
                yield from self._call(body, need, trial)
                return
            except _ModelStartedThinking:
                trial = trial.after_acceptance().after_thinking() or trial
            except ModelHttpError as error:
                if not error.is_about_the_request:
                    raise
                if "tools" in body and refuses_tools(error.in_full):
                    backend.learn_to_do_without_tools()
                    raise
                if context := context_named_in(error.in_full):
                    backend.learn_context(context)
                if (adapted := trial.after_refusal(body, error.in_full)) is None:
                    raise
                trial = adapted

    @property
    def is_silent(self) -> bool:
        backend, model_timeouts = self._backend, self._usage_tracker.model_timeouts
        return model_timeouts is not None and (
            backend.is_starting or backend.model_health.is_silent(model_timeouts.patience_seconds)
        )

    def _patience(self, need: CallPriority) -> float:
        model_timeouts = self._usage_tracker.model_timeouts
        if model_timeouts and (need == "spare" or (need == "wanted" and self.is_silent)):
            return self._backend.model_health.patience(model_timeouts.patience_seconds)
        return math.inf

    def _leave_a_long_queue(self, need: CallPriority, since: float) -> None:
        model_timeouts, waited = self._usage_tracker.model_timeouts, time.monotonic() - since
        if model_timeouts is None:
            return
        if need == "spare":
            if self.is_silent or waited > model_timeouts.patience_seconds:
                raise self._backend.service.silent()
        # A question that has made a call is never turned away: its other calls may be what it is waiting for.
        elif not self._usage_tracker.usage.model_calls and (self.is_silent or waited > model_timeouts.queue_seconds):
            raise ServerBusy("Every model call that may run at once is taken (models.max_concurrent_requests).")

    def _call(self, request: ChatRequest, need: CallPriority, trial: RequestAdaptations) -> Iterator[list[Message]]:
        backend, usage_tracker = self._backend, self._usage_tracker
        # One for each attempt.
        replies, prompt, since = [StreamedReply()], str(request), time.monotonic()
        # Queueing for a slot is no fault of the model's, so the timeout starts after it.
        with concurrency_slot(self._limits, lambda: self._leave_a_long_queue(need, since)) as end_turn:
            if backend in usage_tracker.down:
                raise usage_tracker.outage()
            allowance = backend.timeout_seconds * usage_tracker.timeouts_allowed
            seconds = min(backend.timeout_seconds, allowance - usage_tracker.seconds)
            if seconds <= 0:
                raise backend.service.too_slow(allowance)
            with usage_tracker.call(self._tokens_to_set_aside(prompt), self._spending):
                try:
                    batches = deliver(backend, request, seconds, end_turn, self._patience(need))
                    yield from self._receive(batches, replies, trial)
                finally:
                    for reply in replies:
                        if reply.text or reply.calls or reply.usage or reply.has_thought:
                            # Counts come last, so an abandoned reply has none and is counted here.
                            usage_tracker.add_tokens(
                                reply.usage.get("prompt_tokens") or count_tokens(prompt),
                                reply.usage.get("completion_tokens") or count_tokens(reply.written),
                            )

    def _tokens_to_set_aside(self, prompt: str) -> int:
        """Tokens to reserve for a prompt: its byte count, a cheap upper bound, or a real count if that is large."""
        size = len(prompt.encode(errors="replace"))
        return size if size * 20 < self._spending.tokens else count_tokens(prompt)

    def _receive(
        self, batches: Generator[list[Chunk], None, None], replies: list[StreamedReply], trial: RequestAdaptations
    ) -> Iterator[list[Message]]:
        backend, reply, shown, is_held = self._backend, replies[-1], 0, False
        with closing(batches):
            for batch in batches:
                reply = self._add(batch, replies, trial)
                if reply.answer or reply.calls:
                    self._remember(trial, reply)
                self.was_cut_off = reply.finish_reason == "length"
                # After a new start, the reader gets nothing until the reply has caught up with what it has seen.
                is_held = reply.is_in_doubt or (len(replies) > 1 and len(reply.answer) < shown)
                if not is_held:
                    shown = len(reply.answer)
                    yield reply.messages()
        # Usage proves nothing: some servers send it with every chunk.
        if reply.finish_reason in (None, "error", "abort"):
            raise backend.service.broke_off()
        if reply.finish_reason == "content_filter":
            raise backend.service.refusal(400, reply.finish_reason)
        self._remember(trial, reply)
        if reply.is_lost_in_thought and self.was_cut_off:
            raise backend.service.only_thought()
        if is_held:
            yield reply.messages()

    def _add(self, batch: list[Chunk], replies: list[StreamedReply], trial: RequestAdaptations) -> StreamedReply:
        for chunk in batch:
            if chunk is START_AGAIN:
                replies.append(StreamedReply())
            try:
                replies[-1].add(chunk)
            except (TypeError, AttributeError, ValueError):
                raise self._backend.service.garbled() from None
            if not trial.leaves_room and replies[-1].is_lost_in_thought:
                # Its reasoning would use up the reply's tokens, so it is stopped.
                raise _ModelStartedThinking
        return replies[-1]

    def _remember(self, trial: RequestAdaptations, reply: StreamedReply) -> None:
        learned = trial.after_acceptance()
        if reply.has_thought:
            learned = learned.after_thinking() or learned
            learned = replace(learned, keeps_thinking=learned.leaves_room)
        if learned != self._backend.adaptations:
            self._backend.learn(learned)


def _is_about_the_prompt(error: ModelError) -> bool:
    return isinstance(error, PromptTruncated) or (isinstance(error, ModelHttpError) and error.is_about_the_request)
