"""Stand-ins that are as strict as each provider's documents, source and error reports say that it is.

One simple model is behind them all. Asked about the shop, it makes two queries, a step each, and then words a reply.
"""

import json
from dataclasses import dataclass, field

from qwen_agent.utils.tokenization_qwen import count_tokens

from tests.support.http import LoopbackServer

COUNT, REVENUE = "SELECT count(*) AS sales FROM sales", "SELECT sum(amount) AS revenue FROM sales"
REPLY = "Revenue is 370 yuan."
# More than any limit that the product sets for a reply itself.
THINKING_TOKENS = 3_500
_STANDARD = {"model", "messages", "stream", "stream_options", "temperature", "max_tokens", "max_completion_tokens"}
_STANDARD |= {"tools", "tool_choice", "parallel_tool_calls", "response_format", "logprobs", "reasoning_effort"}


class Refused(Exception):
    def __init__(self, message, param=None, status=400):
        self.message, self.param, self.status = message, param, status


@dataclass
class Turn:
    text: str = ""
    calls: list = field(default_factory=list)
    finish_reason: str = "stop"


class Provider(LoopbackServer):
    """Subclasses say what they refuse, in `check`, and when their model `thinks`."""

    model = ""
    # The delta that holds its reasoning. "content" has it between tags, and None hides it.
    reasoning_field = "reasoning_content"

    def __init__(self, **settings):
        vars(self).update(settings)
        self.requests, self.refusals, self.thoughts = [], [], []
        # Each the number of chunks after which the next stream is cut, and the event, if any, that it ends with.
        self.interruptions = []
        # The calls that each first step makes.
        self.first_queries = [COUNT]

    def use(self, monkeypatch):
        monkeypatch.setenv("QWEN_ASSISTANT_BASE_URL", f"{self.url}/v1")
        monkeypatch.setenv("QWEN_ASSISTANT_MODEL", f"openai:{self.model}")

    def check(self, body):
        pass

    def thinks(self, body):
        return False

    def error_body(self, refused):
        return {"error": {"message": refused.message, "type": "invalid_request_error", "param": refused.param}}

    def prompt_tokens(self, body):
        return count_tokens(json.dumps([body["messages"], body.get("tools")], ensure_ascii=False))

    def handle(self, request):
        if not request.path.endswith(("/chat/completions", "/generation")):
            return request.send(404, b"404 page not found")
        body = self.read(request)
        self.requests.append(body)
        try:
            self._check_history(body["messages"])
            self.check(body)
        except Refused as refused:
            self.refusals.append(refused.message)
            return request.send(refused.status, self.error_body(refused))
        events = [self.event(chunk) for chunk in self.chunks(body)]
        if self.interruptions and (interruption := self.interruptions.pop(0)):
            count, ending = interruption
            events = [*events[:count], ending]
        request.send_response(200)
        request.send_header("Content-Type", "text/event-stream")
        request.end_headers()
        return request.wfile.write("".join(events).encode())

    def read(self, request):
        return json.loads(request.rfile.read(int(request.headers["Content-Length"])))

    def event(self, chunk):
        return f"data: {json.dumps(chunk)}\n\n"

    def chunks(self, body):
        turn, deltas, spent = self._turn(body), [{"role": "assistant"}], 0
        if self.thinks(body):
            limit = body.get("max_tokens") or body["max_completion_tokens"]
            spent = min(limit, THINKING_TOKENS)
            self.thoughts.append(f"Thought {len(self.thoughts)}.")
            if self.reasoning_field == "content":
                ending = "</think>" * (limit > spent)
                deltas += [{"content": text} for text in ("<think>", self.thoughts[-1], ending)]
            elif self.reasoning_field:
                deltas += [{self.reasoning_field: text} for text in (self.thoughts[-1][:4], self.thoughts[-1][4:])]
            turn = turn if limit > spent else Turn(finish_reason="length")
        deltas += [{"content": turn.text[start : start + 12]} for start in range(0, len(turn.text), 12)]
        deltas += self.call_deltas(turn.calls)
        usage = {"prompt_tokens": self.prompt_tokens(body), "completion_tokens": spent + len(deltas)}
        usage["completion_tokens_details"] = {"reasoning_tokens": spent}
        choices = [{"delta": delta} for delta in deltas] + [{"delta": {}, "finish_reason": turn.finish_reason}]
        return [*({"choices": [choice]} for choice in choices), {"choices": [], "usage": usage}]

    def call_deltas(self, calls):
        for index, (name, arguments) in enumerate(calls):
            opening = {"id": f"functions.{name}:{len(self.requests)}{index}", "function": {"name": name}}
            pieces = [opening, *({"function": {"arguments": half}} for half in (arguments[:-9], arguments[-9:]))]
            yield from ({"tool_calls": [{"index": index, **piece}]} for piece in pieces)

    def _turn(self, body):
        messages = body["messages"]
        offered = json.dumps(body.get("tools") or ("response_format" in body and messages[0]))
        steps = sum(bool(m.get("tool_calls")) or m["content"].startswith('{"calls"') for m in messages)
        if "sql_tool" in offered:
            queries = [[(sql, True) for sql in self.first_queries], [(REVENUE, False)], []][min(steps, 2)]
            calls = [("sql_tool", {"question": "Revenue?", "sql": sql, "more_steps": more}) for sql, more in queries]
        elif "weather_tool" in offered and not steps:
            calls = [("weather_tool", {"question": "Weather?"})]
        else:
            return Turn(REPLY)
        if "tools" in body:
            return Turn(calls=[(name, json.dumps(given)) for name, given in calls], finish_reason="tool_calls")
        return Turn(json.dumps({"calls": [{"tool": name, "arguments": given} for name, given in calls]}))

    def _check_history(self, messages):
        ids = [call["id"] for message in messages for call in message.get("tool_calls", [])]
        if ids != [m["tool_call_id"] for m in messages if m["role"] == "tool"] or len(set(ids)) < len(ids):
            raise Refused("Each tool call must have an id of its own, and be followed by its result.")

    def lacks_its_reasoning(self, body):
        turns = [message for message in body["messages"] if message.get("tool_calls")]
        return self.thinks(body) and any(turn.get("reasoning_content") not in self.thoughts for turn in turns)


class Ollama(Provider):
    """As 0.24 does. It passes over what it does not know, and `tool_choice`."""

    model, reasoning_field = "qwen3:8b", "reasoning"
    context, has_tools = 32_768, True
    # A gateway in front may pass on only /v1, and not the fingerprint.
    is_behind_a_gateway = False

    def handle(self, request):
        if request.path == "/api/ps" and not self.is_behind_a_gateway:
            return request.send(200, {"models": [{"name": self.model, "context_length": self.context}]})
        if request.path == "/api/chat" and not self.is_behind_a_gateway:
            body = self.read(request)
            if body.get("truncate") is False and self._tokens(body["messages"], body) > self.context:
                return request.send(400, {"error": "the input length exceeds the context length"})
            return request.send(200, {"done": True})
        return super().handle(request)

    def check(self, body):
        if body.get("reasoning_effort", "none") not in ("high", "medium", "low", "max", "none"):
            raise Refused(f"invalid reasoning value: '{body['reasoning_effort']}'")
        if "tools" in body and not self.has_tools:
            raise Refused(f"registry.ollama.ai/library/{self.model} does not support tools")

    def thinks(self, body):
        return body.get("reasoning_effort") != "none"

    def prompt_tokens(self, body):
        messages = list(body["messages"])
        while len(messages) > 2 and self._tokens(messages, body) > self.context:
            del messages[1]
        return min(self._tokens(messages, body), self.context)

    def _tokens(self, messages, body):
        return sum(5 + count_tokens(m["content"]) for m in messages) + count_tokens(json.dumps(body.get("tools")))

    def event(self, chunk):
        return super().event(chunk if self.is_behind_a_gateway else chunk | {"system_fingerprint": "fp_ollama"})


class Vllm(Provider):
    """Started with no parser for tools or for reasoning."""

    model, reasoning_field = "Qwen/Qwen3-8B", "content"
    context = 32_768
    # Some versions take a forced call without a parser, and refuse only the step after it.
    takes_a_forced_call = False

    def check(self, body):
        if body.get("reasoning_effort", "low") not in ("low", "medium", "high"):
            raise Refused(
                "[{'loc': ('body', 'reasoning_effort'), 'msg': \"Input should be 'low', 'medium' or 'high'\"}]"
            )
        if "tools" in body and not (self.takes_a_forced_call and body.get("tool_choice") == "required"):
            raise Refused('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set')
        if self.prompt_tokens(body) + body["max_tokens"] > self.context:
            raise Refused(
                f"'max_tokens' or 'max_completion_tokens' is too large: {body['max_tokens']}. "
                f"This model's maximum context length is {self.context} tokens."
            )

    def thinks(self, body):
        return body.get("chat_template_kwargs", {}).get("enable_thinking") is not False

    def error_body(self, refused):
        return {"object": "error", "message": refused.message, "type": "BadRequestError", "code": 400}


class DeepSeek(Provider):
    model = "deepseek-v4-flash"
    # A gateway may lose the switch.
    obeys = True

    def check(self, body):
        if body.get("reasoning_effort", "high") not in ("low", "medium", "high", "max"):
            raise Refused(f"reasoning_effort: unknown variant `{body['reasoning_effort']}`", status=422)
        if self.thinks(body) and body.get("tool_choice") == "required":
            raise Refused("Thinking mode does not support this tool_choice")
        if self.lacks_its_reasoning(body):
            raise Refused("The `reasoning_content` in the thinking mode must be passed back to the API.")
        if body.get("response_format", {}).get("type") == "json_schema":
            raise Refused("This response_format type is unavailable now")

    def thinks(self, body):
        return not (self.obeys and body.get("thinking") == {"type": "disabled"})


class Kimi(Provider):
    model = "kimi-k2.5"
    always_thinks = False

    def check(self, body):
        if self.always_thinks and "thinking" in body:
            raise Refused("invalid thinking: only type=enabled is allowed for this model")
        if body.get("temperature", allowed := 1 if self.thinks(body) else 0.6) != allowed:
            raise Refused(f"invalid temperature: only {allowed} is allowed for this model")
        if self.thinks(body) and body.get("tool_choice") == "required":
            raise Refused("tool_choice 'required' is incompatible with thinking enabled")
        if self.lacks_its_reasoning(body):
            raise Refused("thinking is enabled but reasoning_content is missing in assistant tool call message")

    def thinks(self, body):
        return body.get("thinking") != {"type": "disabled"}


class Gemini(Provider):
    model, reasoning_field = "gemini-3-pro-preview", None

    def check(self, body):
        if unknown := sorted(body.keys() - (_STANDARD - {"logprobs"})):
            raise Refused(f'Invalid JSON payload received. Unknown name "{unknown[0]}": Cannot find field.')
        if body.get("reasoning_effort") == "none":
            raise Refused("Budget 0 is invalid. This model only works in thinking mode.")
        if body.get("reasoning_effort") == "minimal":
            raise Refused("Thinking level MINIMAL is not supported for this model.")
        for first, *_ in (message["tool_calls"] for message in body["messages"] if message.get("tool_calls")):
            if first.get("extra_content", {}).get("google", {}).get("thought_signature") not in self.thoughts:
                raise Refused("Function call is missing a thought_signature in functionCall parts.")

    def thinks(self, body):
        return True

    def call_deltas(self, calls):
        """Each comes whole, under the same number. Only the first is signed."""
        for position, (name, arguments) in enumerate(calls):
            call = {"index": 0, "id": "", "function": {"name": name, "arguments": arguments}}
            signature = {} if position else {"extra_content": {"google": {"thought_signature": self.thoughts[-1]}}}
            yield {"tool_calls": [call | signature]}

    def error_body(self, refused):
        return [{"error": {"code": refused.status, "message": refused.message, "status": "INVALID_ARGUMENT"}}]


class Gpt5(Provider):
    model, reasoning_field = "gpt-5", None
    efforts = ("minimal", "low", "medium", "high")

    def check(self, body):
        if unknown := sorted(body.keys() - _STANDARD):
            raise Refused(f"Unknown parameter: '{unknown[0]}'.", unknown[0])
        if "max_tokens" in body:
            advice = "Use 'max_completion_tokens' instead."
            raise Refused(f"Unsupported parameter: 'max_tokens' is not supported with this model. {advice}")
        if body.get("reasoning_effort", "medium") not in self.efforts:
            raise Refused(f"Unsupported value: '{body['reasoning_effort']}' is not supported.", "reasoning_effort")
        if "none" in self.efforts and "tools" in body and self.thinks(body):
            raise Refused("Function tools with reasoning_effort are not supported. Set reasoning_effort to 'none'.")
        if body.get("temperature", 1) != 1:
            raise Refused("Unsupported value: 'temperature' does not support 0 with this model.", "temperature")

    def thinks(self, body):
        return body.get("reasoning_effort") not in ("none", "minimal")


class DashScope(Provider):
    """A thinking-only model, in compatible mode."""

    model = "qwen3-235b-a22b-thinking-2507"

    def use(self, monkeypatch):
        monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-test")
        monkeypatch.setenv("DASHSCOPE_BASE_URL", f"{self.url}/api/v1")
        monkeypatch.setenv("QWEN_ASSISTANT_MODEL", f"dashscope:{self.model}")

    def check(self, body):
        if body.get("enable_thinking") is False:
            raise Refused("The value of the enable_thinking parameter is restricted to True.")
        if body.get("tool_choice") == "required":
            raise Refused("The tool_choice parameter does not support being set to required in thinking mode")

    def thinks(self, body):
        return True


class NativeDashScope(DashScope):
    """Every chunk has `usage`."""

    def read(self, request):
        body = super().read(request)
        return {**body["input"], **body["parameters"]}

    def event(self, chunk):
        if not chunk["choices"]:
            return ""
        (choice,) = chunk["choices"]
        message = {"role": "assistant", "content": "", **choice["delta"]}
        output = {"choices": [{"message": message, "finish_reason": choice.get("finish_reason", "null")}]}
        usage = {"input_tokens": 100, "output_tokens": 10}
        return "event:result\n:HTTP_STATUS/200\n" + super().event({"output": output, "usage": usage})

    def error_body(self, refused):
        return {"code": "InvalidParameter", "message": refused.message, "request_id": "r"}
