"""Posts a notice to a group chat. The address holds its token, so no error and no log has more of it than its host."""

import re
import time
from collections.abc import Mapping
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from qwen_assistant.delivery.chat_formats import FORMATS, ChatFormat, encoded
from qwen_assistant.delivery.notice import Notice, inert
from qwen_assistant.delivery.settings import Chat, is_this_machine, webhook_variables
from qwen_assistant.errors import DeliveryError, DeliveryUnconfirmed, one_line
from qwen_assistant.language.causes import worded
from qwen_assistant.language.messages import say

MAX_MESSAGES = 4
TIMEOUT_SECONDS: float = 15
_MAX_REPLY_BYTES = 10_000
# A piece of the address that is this long may be its token.
_TOKEN = re.compile(r"[^/?&=#]{8,}")


class _NoRedirects(HTTPRedirectHandler):
    """urllib would follow one with a GET, and take its reply for the message's."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class Webhook:
    """urllib is used since requests and httpx log each address."""

    def __init__(self, name: str, chat: Chat, variables: Mapping[str, str]) -> None:
        """Raises DeliveryError if its variable does not hold an address."""
        variable, secret_variable = webhook_variables(name)
        self._format = FORMATS[chat]
        self._url, self._secret = variables.get(variable, ""), variables.get(secret_variable)
        if not self._url:
            raise worded(DeliveryError, "delivery_unset", variable=variable)
        if not _is_usable(self._url):
            raise worded(DeliveryError, "delivery_bad_address", variable=variable)
        address = urlsplit(self._url)
        self._where = f"{self._format.title} ({address.hostname})"
        self._secrets = [self._url, self._secret, *_TOKEN.findall(f"{address.path}?{address.query}")]

    def send(self, notice: Notice) -> None:
        """Raises DeliveryError."""
        messages = messages_of(notice, self._format)
        for sent, text in enumerate(messages):
            try:
                self._post(text)
            except DeliveryError as error:
                if not sent:
                    raise
                raise worded(
                    DeliveryUnconfirmed, "delivery_partial", sent=sent, total=len(messages), detail=error
                ) from None

    def _post(self, text: str) -> None:
        query, signed = self._format.signature(self._secret, time.time()) if self._secret else ({}, {})
        url = self._url + ("&" if "?" in self._url else "?") * bool(query) + urlencode(query)
        headers = {"Content-Type": "application/json; charset=utf-8"}
        request = Request(url, encoded(self._format.body(text) | signed), headers)
        try:
            with build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as response:
                refusal = self._format.refusal_in(response.read(_MAX_REPLY_BYTES).decode(errors="replace"))
        except HTTPError as error:
            refusal = f"HTTP {error.code} {_reason_in(error)}"
        except URLError as error:
            # Raised only up to the end of the request, so nothing has been taken.
            raise self._error(DeliveryError, "delivery_unreachable", error.reason) from None
        except (OSError, HTTPException) as error:
            raise self._error(DeliveryUnconfirmed, "delivery_no_reply", error) from None
        except ValueError:
            raise self._error(DeliveryUnconfirmed, "delivery_strange_reply", "") from None
        if refusal:
            raise self._error(DeliveryError, "delivery_refused", refusal)

    def _error(self, kind: type[DeliveryError], key: str, detail: object) -> DeliveryError:
        return worded(kind, key, where=self._where, detail=one_line(detail, *self._secrets, limit=160))


def messages_of(notice: Notice, chat: ChatFormat) -> list[str]:
    """Parted between lines, never inside a figure. Each starts with the subject, which a keyword filter may need."""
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


def _reason_in(error: HTTPError) -> str:
    try:
        with error:
            return error.read(_MAX_REPLY_BYTES).decode(errors="replace")
    except (OSError, HTTPException):
        return ""


def _is_usable(url: str) -> bool:
    """Plain HTTP would give the token away, unless it goes to a relay on this machine."""
    try:
        address = urlsplit(url)
        host, _ = (address.hostname or "").encode("idna").decode(), address.port
    except ValueError:
        return False
    is_safe = address.scheme == "https" or (address.scheme == "http" and is_this_machine(host))
    return is_safe and bool(host and re.fullmatch(r"[!-~]+", url)) and not (address.username or address.fragment)
