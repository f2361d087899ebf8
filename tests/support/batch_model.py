"""A loopback model that answers by question, in whatever order a batch asks."""

import json
import threading

from tests.support.http import LoopbackServer

DOWN, HANG = object(), object()


class BatchModel(LoopbackServer):
    """`replies` maps words of a question to its SQL, to "CANNOT: ...", or to DOWN or HANG."""

    def __init__(self, replies):
        self.replies = replies
        # The words that were recognised, and the prompt's messages.
        self.requests = []
        self.most_at_once = 0
        self.under_way = []
        self._lock = threading.Lock()

    def prompts_for(self, words):
        return ["\n".join(texts) for asked, texts in self.requests if asked == words]

    @property
    def asked(self):
        return {words for words, _ in self.requests}

    def handle(self, request):
        body = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        texts = [message.get("content") or "" for message in body["messages"]]
        # Examples hold other questions; the one asked comes after them.
        asked = texts[-1] if "tools" in body else texts[1]
        words = max(self.replies, key=lambda words: (words in asked, asked.rfind(words) + len(words)))
        with self._lock:
            self.requests.append((words, texts))
            self.under_way.append(words)
            self.most_at_once = max(self.most_at_once, len(set(self.under_way)))
        reply = self.replies[words]
        self.closing.wait(None if reply is HANG else 0.01)
        with self._lock:
            self.under_way.remove(words)
        if reply in (DOWN, HANG):
            return request.send(401, {"error": {"message": "No such key."}})
        call = {"index": 0, "function": {"name": "sql_tool", "arguments": json.dumps({"sql": reply})}}
        if '"winner"' in texts[0]:
            reply = json.dumps({"winner": "A", "reason": "It answers the question."})
        elif '"joins"' in texts[0]:
            reply = json.dumps({"steps": ["Follow the question."]})
        elif not reply.startswith("CANNOT"):
            reply = f"```sql\n{reply}\n```"
        delta = {"tool_calls": [call]} if "tools" in body else {"content": reply}
        chunks = [
            {"choices": [{"index": 0, "delta": delta, "finish_reason": "stop"}]},
            {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}},
        ]
        events = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
        return request.send(200, events.encode(), {"Content-Type": "text/event-stream"})
