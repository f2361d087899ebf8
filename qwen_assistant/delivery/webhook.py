"""Posts a notice to a group chat. The address holds its token, so no error and no log has more of it than its host."""

import logging
import re
import time
from collections.abc import Mapping
from contextvars import ContextVar
from urllib.parse import urlencode, urlsplit

import urllib3

from qwen_assistant.delivery.chat_formats import FORMATS, ChatFormat, encoded
from qwen_assistant.delivery.outgoing_message import OutgoingMessage, inert
from qwen_assistant.delivery.settings import Chat, webhook_variables
from qwen_assistant.errors import DeliveryError, DeliveryUnconfirmed, one_line
from qwen_assistant.language.error_wording import localized_error
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.loopback import is_loopback
from qwen_assistant.network import NetworkFault, failed_to_connect, network_fault, new_session

MAX_MESSAGES = 4
TIMEOUT_SECONDS: float = 15
_MAX_REPLY_BYTES = 10_000
# A piece of the address that is this long may be its token.
_TOKEN = re.compile(r"[^/?&=#]{8,}")

# urllib3 logs the address of each request.
_is_posting = ContextVar("is_posting", default=False)
for _name in ("urllib3.connection", "urllib3.connectionpool"):
    logging.getLogger(_name).addFilter(lambda _: not _is_posting.get())


class ChatWebhook:
    def __init__(self, name: str, chat: Chat, variables: Mapping[str, str]) -> None:
        """Raises DeliveryError if its variable does not hold an address."""
        variable, secret_variable = webhook_variables(name)
        self._format = FORMATS[chat]
        self._url, self._secret = variables.get(variable, ""), variables.get(secret_variable)
        if not self._url:
            raise localized_error(DeliveryError, "delivery_unset", variable=variable)
        if not _is_usable(self._url):
            raise localized_error(DeliveryError, "delivery_bad_address", variable=variable)
        address = urlsplit(self._url)
        self._where = f"{self._format.title} ({address.hostname})"
        self._secrets = [self._url, self._secret, *_TOKEN.findall(f"{address.path}?{address.query}")]

    def send(self, notice: OutgoingMessage) -> None:
        """Raises DeliveryError."""
        messages = messages_of(notice, self._format)
        for sent, text in enumerate(messages):
            try:
                self._post(text)
            except DeliveryError as error:
                if not sent:
                    raise
                raise localized_error(
                    DeliveryUnconfirmed, "delivery_partial", sent=sent, total=len(messages), detail=error
                ) from None

    def _post(self, text: str) -> None:
        query, signed = self._format.signature(self._secret, time.time()) if self._secret else ({}, {})
        url = self._url + ("&" if "?" in self._url else "?") * bool(query) + urlencode(query)
        try:
            status, reply = _post_json(url, encoded(self._format.body(text) | signed))
        except (OSError, urllib3.exceptions.HTTPError) as error:
            if fault := network_fault(error, url):
                raise self._blocked(fault) from None
            if failed_to_connect(error):
                raise localized_error(DeliveryError, "delivery_no_connection", where=self._where) from None
            raise self._error(DeliveryUnconfirmed, "delivery_no_reply", type(error).__name__) from None
        try:
            refusal = self._format.refusal_in(reply) if 200 <= status < 300 else f"HTTP {status} {reply}"
        except ValueError:
            raise self._error(DeliveryUnconfirmed, "delivery_strange_reply", "") from None
        if refusal:
            raise self._error(DeliveryError, "delivery_refused", refusal)

    def _blocked(self, fault: NetworkFault) -> DeliveryError:
        def wording(language: Language) -> str:
            return say("delivery_unreachable", language, where=self._where, detail=fault.told_in(language))

        error = DeliveryError(wording("en"))
        error.wording = wording
        return error

    def _error(self, kind: type[DeliveryError], key: str, detail: object) -> DeliveryError:
        return localized_error(kind, key, where=self._where, detail=one_line(detail, *self._secrets, limit=160))


def messages_of(notice: OutgoingMessage, chat: ChatFormat) -> list[str]:
    """Splits the text into messages that fit the chat: between lines, never inside a figure.

    Each starts with the subject, which a keyword filter may need.
    """
    subject = inert(notice.subject)[:100]
    ending = say("delivery_cut", notice.language)
    messages: list[list[str]] = [[]]
    for line in map(inert, notice.lines):
        # With room for the part's number and for the ending.
        if not chat.fits("\n".join([f"{subject} (0/0)", *messages[-1], line, ending])):
            if len(messages) == MAX_MESSAGES:
                messages[-1].append(ending)
                break
            messages.append([])
        while not chat.fits("\n".join([f"{subject} (0/0)", line, ending])):
            line = re.sub(r"[\d,.]*.{20}$", "", line) + "…"
        messages[-1].append(line)
    messages = [lines for lines in messages if any(lines)] or [[]]
    numbers = [f" ({n}/{len(messages)})" * (len(messages) > 1) for n in range(1, len(messages) + 1)]
    return ["\n".join([subject + number, *lines]).strip() for number, lines in zip(numbers, messages, strict=True)]


def _post_json(url: str, body: bytes) -> tuple[int, str]:
    """A redirect is not followed: it would become a GET, whose reply would pass for the message's."""
    token = _is_posting.set(True)
    try:
        with new_session() as session:
            session.headers["Content-Type"] = "application/json; charset=utf-8"
            with session.post(url, body, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True) as reply:
                return reply.status_code, reply.raw.read(_MAX_REPLY_BYTES, decode_content=True).decode(errors="replace")
    finally:
        _is_posting.reset(token)


def _is_usable(url: str) -> bool:
    """Plain HTTP would give the token away, unless it goes to a relay on this machine."""
    try:
        address = urlsplit(url)
        host, _ = (address.hostname or "").encode("idna").decode(), address.port
    except ValueError:
        return False
    is_safe = address.scheme == "https" or (address.scheme == "http" and is_loopback(host))
    return is_safe and bool(host and re.fullmatch(r"[!-~]+", url)) and not (address.username or address.fragment)
