"""A line of the script as an HTTP response of OpenAI's chat completions."""

import json
from collections.abc import Iterator
from typing import Any

from benchmarks.peers.script import Line

# About a token, as real services send.
_CHARACTERS_PER_CHUNK = 4
_ENVELOPE = {"id": "chatcmpl-1", "created": 0, "model": "scripted"}
# Tokens are counted after the timing.
_USAGE = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
_STREAM_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"


def response(line: Line, request: dict[str, Any]) -> bytes:
    finish_reason = "tool_calls" if line.tool else "stop"
    if not request.get("stream"):
        choice = {"index": 0, "message": _message(line, line.text), "finish_reason": finish_reason}
        return _whole("200 OK", _ENVELOPE | {"object": "chat.completion", "choices": [choice], "usage": _USAGE})
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": delta, "finish_reason": None if delta else finish_reason}]}
        for delta in (*_deltas(line), {})
    ]
    # Usage rides on the last chunk, so that asking for it does not change the number of chunks.
    chunks[-1]["usage"] = _USAGE
    texts = [json.dumps(_ENVELOPE | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks]
    events = [f"data: {text}\n\n".encode() for text in (*texts, "[DONE]")]
    return _STREAM_HEAD + b"".join(b"%x\r\n%b\r\n" % (len(event), event) for event in (*events, b""))


def refusal(message: str) -> bytes:
    return _whole("400 Bad Request", {"error": {"code": "unscripted", "message": message}})


def _message(line: Line, text: str) -> dict[str, Any]:
    if not line.tool:
        return {"role": "assistant", "content": text}
    call = {"index": 0, "id": "call_1", "type": "function", "function": {"name": line.tool, "arguments": text}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def _deltas(line: Line) -> Iterator[dict[str, Any]]:
    yield _message(line, "")
    for start in range(0, len(line.text), _CHARACTERS_PER_CHUNK):
        piece = line.text[start : start + _CHARACTERS_PER_CHUNK]
        yield {"tool_calls": [{"index": 0, "function": {"arguments": piece}}]} if line.tool else {"content": piece}


def _whole(status: str, document: dict[str, Any]) -> bytes:
    body = json.dumps(document)
    return f"HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
