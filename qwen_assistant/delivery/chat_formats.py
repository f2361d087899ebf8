"""Each chat's request, signature, size limit and reply. All get plain text, in which no markup has a meaning."""

import base64
import hmac
import html
import json
from abc import ABC, abstractmethod
from typing import Any, ClassVar

from qwen_assistant.delivery.settings import Chat

Json = dict[str, Any]


def encoded(body: Json) -> bytes:
    return json.dumps(body, ensure_ascii=False).encode()


def _signature(key: str, text: str) -> str:
    return base64.b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()


class ChatFormat(ABC):
    """One chat service's webhook protocol: its request body, size limit, signature and reply."""

    title: ClassVar[str]
    # The keys of its reply's code, which is 0 for success, and of its reason. A refusal has HTTP status 200 too.
    reply_keys: ClassVar[tuple[str, str]] = ("errcode", "errmsg")

    @abstractmethod
    def body(self, text: str) -> Json: ...

    @abstractmethod
    def fits(self, text: str) -> bool: ...

    def signature(self, secret: str, now: float) -> tuple[Json, Json]:
        """What is added to the address's query, and to the body."""
        return {}, {}

    def refusal_in(self, reply: str) -> str | None:
        """None for success. Raises ValueError for a reply that is not this chat's."""
        content, (code, reason) = json.loads(reply), self.reply_keys
        if not isinstance(content, dict) or code not in content:
            raise ValueError
        return f"{content[code]} {content.get(reason, '')}" if str(content[code]) != "0" else None


class DingTalk(ChatFormat):
    title = "DingTalk"

    def body(self, text: str) -> Json:
        return {"msgtype": "text", "text": {"content": text}, "at": {"isAtAll": False}}

    def fits(self, text: str) -> bool:
        return len(encoded(self.body(text))) <= 20_000

    def signature(self, secret: str, now: float) -> tuple[Json, Json]:
        milliseconds = int(now * 1000)
        return {"timestamp": milliseconds, "sign": _signature(secret, f"{milliseconds}\n{secret}")}, {}


class Feishu(ChatFormat):
    title = "Feishu"
    reply_keys = ("code", "msg")

    def body(self, text: str) -> Json:
        return {"msg_type": "text", "content": {"text": text}}

    def fits(self, text: str) -> bool:
        # 20 KB, less room for the signature.
        return len(encoded(self.body(text))) <= 19_800

    def signature(self, secret: str, now: float) -> tuple[Json, Json]:
        # The time and the secret are the key, and what is signed is empty.
        return {}, {"timestamp": str(int(now)), "sign": _signature(f"{int(now)}\n{secret}", "")}


class WeCom(ChatFormat):
    title = "WeCom"

    def body(self, text: str) -> Json:
        return {"msgtype": "text", "text": {"content": text}}

    def fits(self, text: str) -> bool:
        return len(text.encode()) <= 2_048


class Slack(ChatFormat):
    title = "Slack"

    def body(self, text: str) -> Json:
        return {"text": html.escape(text, quote=False), "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}

    def fits(self, text: str) -> bool:
        # Slack cuts a longer one in two, wherever that falls.
        return len(self.body(text)["text"]) <= 4_000

    def refusal_in(self, reply: str) -> str | None:
        # It refuses by its HTTP status.
        if reply.strip() != "ok":
            raise ValueError
        return None


FORMATS: dict[Chat, ChatFormat] = {"dingtalk": DingTalk(), "feishu": Feishu(), "wecom": WeCom(), "slack": Slack()}
