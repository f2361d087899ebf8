"""A scripted model behind DashScope's two APIs and OpenAI's. It refuses what their documents say is refused."""

import json
import select
import socket
import threading
import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from qwen_assistant.language.words import search_terms
from tests.support.http import LoopbackServer

KEY = "sk-test-0123456789abcdef"
PROMPT_TOKENS, COMPLETION_TOKENS = 100, 10
_NATIVE = "/api/v1/services/aigc/text-generation/generation"
_EMBEDDINGS = "/api/v1/services/embeddings/text-embedding/text-embedding"
_KNOWN = {"model", "messages", "stream", "stream_options", "temperature", "max_tokens", "tools", "tool_choice"}
_KNOWN |= {"parallel_tool_calls", "response_format", "seed", "logprobs"}
_KINDS = {"You analyse a business": "understand", "You write one read-only": "write", "You judge answers": "judge"}
_DASHSCOPE_ONLY = {"enable_thinking", "result_format", "incremental_output"}


@dataclass
class Reply:
    # Text is sent piece by piece; an Event among the pieces is waited for.
    pieces: list = field(default_factory=list)
    calls: list = field(default_factory=list)
    finish_reason: str | None = "stop"
    # Of each piece.
    log_probability: float | None = None


@dataclass
class Refusal:
    status: int
    code: str = "Throttling"
    message: str = "Try again later."
    headers: dict = field(default_factory=dict)


HANG = object()
# Closes the connection without a word.
DROP = object()
TRICKLE = object()


def call(*tools):
    """Each a tool's name, or its name and the question to pass. With none, the user's own is passed."""
    pairs = [(tool, "") if isinstance(tool, str) else tool for tool in tools]
    return Reply(calls=[(name, json.dumps({"question": q}, ensure_ascii=False)) for name, q in pairs])


def typed(tool, question="", **arguments):
    return Reply(calls=[(tool, json.dumps({"question": question, **arguments}, ensure_ascii=False))])


def sql_call(query, question="", **arguments):
    return typed("sql_tool", question, sql=query, **arguments)


def together(*replies):
    return Reply(calls=[one for reply in replies for one in reply.calls])


def verdict(winner, reason="It follows the question.", advice=""):
    return json.dumps({"reason": reason, "winner": winner, "advice": advice})


def prefers(words):
    """A judge that picks the answer that holds `words`, wherever it stands."""

    def judge(request):
        answers = request["messages"][-1]["content"].partition("Answer A:")[2].split("Answer B:")
        return verdict(next((letter for letter, text in zip("AB", answers, strict=False) if words in text), "neither"))

    return judge


def kind_of(request):
    """Which of the SQL pipeline's agents sent it: understand, write or judge. Any other request is "other"."""
    system = str(request["messages"][0]["content"])
    return next((kind for opening, kind in _KINDS.items() if system.startswith(opening)), "other")


@dataclass
class _Rule:
    wanted: dict
    replies: tuple
    # How many replies each model and temperature has had.
    given: dict = field(default_factory=dict)


class ModelServer(LoopbackServer):
    """Answers by the newest rule that fits, else from the script.

    Concurrent writers that send the same messages share one reply of the script, and the understanding agent and the
    judge take none from it. So one scripted query serves a whole question.
    """

    def __init__(self):
        self.requests = []
        self.violations = []
        self.embedded = []
        # A reply that is a function can wait, so that concurrent requests overlap.
        self.most_at_once = 0
        # Clients that left a reply of HANG or TRICKLE.
        self.hang_ups = 0
        self._open = 0
        self._script = []
        self._rules = []
        self._shared = {}
        self._lock = threading.Lock()

    def script(self, *replies):
        self._script += replies

    def on(self, kind, *replies, **wanted):
        """Answers requests of a kind (None for any), and of a `model` or `temperature` if given.

        Each model and temperature gets the replies in turn, and then the last for ever. A reply may be a function of
        the request.
        """
        self._rules.insert(0, _Rule({"kind": kind, **wanted} if kind else wanted, replies))

    def writes(self, *replies, **wanted):
        self.on("write", *replies, **wanted)

    def sent(self, kind, **wanted):
        return [request for request in self.requests if _fits(request, {"kind": kind, **wanted})]

    @property
    def prompts(self):
        return [json.dumps(request, ensure_ascii=False) for request in self.requests]

    def handle(self, request):
        body = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        native = request.path.startswith("/api/v1")
        if request.path == _NATIVE:
            body = {"model": body["model"], **body["input"], **body["parameters"]}
        if request.path != _EMBEDDINGS:
            self.requests.append(body)
        sent_key = request.headers["Authorization"].removeprefix("Bearer ")
        if sent_key != KEY:
            return _refuse(request, native, Refusal(401, "InvalidApiKey", f"Incorrect API key provided: {sent_key}"))
        if request.path == _EMBEDDINGS:
            return self._embed(request, body["input"]["texts"])
        problem = _problem(request.path, body)
        reply = None if problem else self._reply_to(body)
        if reply is None:
            problem = problem or "the script has run out"
            self.violations.append(problem)
            return _refuse(request, native, Refusal(400, "InvalidParameter", problem))
        if isinstance(reply, Refusal):
            return _refuse(request, native, reply)
        if isinstance(reply, bytes):
            return request.send(200, reply)
        if reply is DROP:
            return request.connection.shutdown(socket.SHUT_RDWR)
        if reply is HANG:
            return self._until_the_client_leaves(request, lambda: None)
        return self._stream(request, reply, native)

    def _until_the_client_leaves(self, request, meanwhile):
        with suppress(ConnectionError):
            while not select.select([request.connection], [], [], 0.05)[0]:
                if self.closing.is_set():
                    return
                meanwhile()
        with self._lock:
            self.hang_ups += 1

    def _reply_to(self, body):
        with self._lock:
            reply = self._next_reply(body)
            self._open += 1
            self.most_at_once = max(self.most_at_once, self._open)
        try:
            reply = reply(body) if callable(reply) else reply
        finally:
            with self._lock:
                self._open -= 1
        return Reply([reply]) if isinstance(reply, str) else reply

    def _next_reply(self, body):
        sender, kind = (body["model"], body.get("temperature")), kind_of(body)
        if rule := next((rule for rule in self._rules if _fits(body, rule.wanted)), None):
            rule.given[sender] = rule.given.get(sender, 0) + 1
            return rule.replies[min(rule.given[sender], len(rule.replies)) - 1]
        if kind in ("understand", "judge"):
            return "I have nothing to add."
        # Each writer takes the replies to these messages in turn; the first to run out draws the next.
        replies, taken = (
            self._shared.setdefault(json.dumps(body["messages"]), ([], {})) if kind == "write" else ([], {})
        )
        turn = taken.get(sender, 0)
        if turn == len(replies):
            replies.append(self._script.pop(0) if self._script else None)
        taken[sender] = turn + 1
        return replies[turn]

    def _stream(self, request, reply, native):
        request.send_response(200)
        request.send_header("Content-Type", "text/event-stream")
        request.end_headers()

        def send(delta, finish_reason=None, last=False):
            if native:
                choice = {"message": {"role": "assistant", **delta}, "finish_reason": finish_reason or "null"}
                usage = {"input_tokens": PROMPT_TOKENS, "output_tokens": COMPLETION_TOKENS}
                chunk = {"output": {"choices": [choice]}, "usage": usage, "request_id": "r"}
            elif last:
                chunk = {
                    "choices": [],
                    "usage": {"prompt_tokens": PROMPT_TOKENS, "completion_tokens": COMPLETION_TOKENS},
                }
            else:
                chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}
                if delta.get("content") and reply is not TRICKLE and reply.log_probability is not None:
                    chunk["choices"][0]["logprobs"] = {
                        "content": [{"token": "SELECT", "logprob": reply.log_probability}]
                    }
            head = "id:1\nevent:result\n:HTTP_STATUS/200\n" if native else ""
            request.wfile.write(f"{head}data: {json.dumps(chunk)}\n\n".encode())

        if reply is TRICKLE:
            self._until_the_client_leaves(request, lambda: send({"content": " "}))
            return
        for piece in reply.pieces:
            piece.wait(10) if isinstance(piece, threading.Event) else send({"content": piece})
        # As real services do: a first delta with no arguments, then the calls' pieces interleaved.
        for index, (name, _) in enumerate(reply.calls):
            send({"tool_calls": [{"index": index, "id": f"id{index}", "type": "function", "function": {"name": name}}]})
        for half in (slice(0, 9), slice(9, None)):
            for index, (_, arguments) in enumerate(reply.calls):
                send({"tool_calls": [{"index": index, "id": "", "function": {"arguments": arguments[half]}}]})
        if reply.finish_reason:
            send({"content": ""}, reply.finish_reason)
            if not native:
                send({}, last=True)
                request.wfile.write(b"data: [DONE]\n\n")

    def _embed(self, request, texts):
        if len(texts) > 10:
            self.violations.append("more than ten texts in a batch")
        self.embedded += texts
        vectors = [[0.0] * 512 for _ in texts]
        for vector, text in zip(vectors, texts, strict=True):
            for term in search_terms(text):
                vector[zlib.crc32(term.encode()) % 512] += 1
        embeddings = [{"text_index": n, "embedding": vector} for n, vector in enumerate(vectors)]
        request.send(200, {"output": {"embeddings": embeddings[::-1]}, "usage": {"total_tokens": 1}, "request_id": "r"})


def _fits(request, wanted):
    return all((kind_of(request) if key == "kind" else request.get(key)) == value for key, value in wanted.items())


def _refuse(request, native, refusal):
    error = {"code": refusal.code, "message": refusal.message, "request_id": "r"}
    request.send(refusal.status, error if native else {"error": error}, refusal.headers)


def _problem(path, body):
    is_dashscope = path != "/v1/chat/completions"
    messages = body["messages"]
    call_ids = [call["id"] for message in messages for call in message.get("tool_calls", [])]
    result_ids = [message.get("tool_call_id") for message in messages if message["role"] == "tool"]
    unknown = set(body) - _KNOWN - (_DASHSCOPE_ONLY if is_dashscope else set())
    rules = {
        f"unknown path {path}": path not in (_NATIVE, "/compatible-mode/v1/chat/completions", "/v1/chat/completions"),
        f"unknown parameters {unknown}": unknown,
        "each tool call needs a result with its tool_call_id": call_ids != result_ids,
        "the last message must be the user's or a tool's": messages[-1]["role"] not in ("user", "tool"),
        "only the first message may be the system's": any(m["role"] == "system" for m in messages[1:]),
        "a message is empty": any(not m.get("content") and not m.get("tool_calls") for m in messages),
        "tool_choice needs tools": "tools" not in body and {"tool_choice", "parallel_tool_calls"} & set(body),
        "tools may not be empty": body.get("tools") == [],
        "a forced tool call needs thinking off": is_dashscope
        and body.get("tool_choice") == "required"
        and body.get("enable_thinking") is not False,
        "JSON output needs the word json": "response_format" in body and "json" not in str(messages).lower(),
        "temperature must be in [0, 2)": not 0 <= body.get("temperature", 0) < 2,
    }
    return next((rule for rule, is_broken in rules.items() if is_broken), None)
