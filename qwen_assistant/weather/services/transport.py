"""HTTP for the weather services, with a deadline, a size limit and a cache. No error quotes a URL: it holds the key."""

import json
import logging
import re
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

import requests
import urllib3

from qwen_assistant.errors import ServerBusy, WeatherError
from qwen_assistant.language.error_wording import owner_asks
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.network import NetworkFault, network_fault, new_session, proxy_fault
from qwen_assistant.request_scope import on_cancel, stop_if_cancelled
from qwen_assistant.store.cache import SingleFlightCache

T = TypeVar("T")

MAX_REPLY_BYTES = 1_000_000
_READ_BYTES = 65_536
_MAX_WAITING = 256
_KEY_IN_ADDRESS = re.compile(r"(?:(?<=appid=)|(?<=apikey=))[^&\s\"')]+", re.IGNORECASE)


class WeatherServiceFailure(WeatherError):
    """A call to a weather service failed. Logs have it in English, and a notice in the question's language."""

    def __init__(self, key: str, service: str, status: int | None = None, body: str = "") -> None:
        # The body may quote the address. It is for telling one refusal from another, and is never shown.
        self.status, self.body = status, body
        self.told_in: Callable[[Language], str] = partial(say, key, service=service, status=status)
        super().__init__(self.told_in("en"))

    def in_plain_words(self, language: Language) -> str:
        return self.told_in(language)


class WeatherKeyRejected(WeatherServiceFailure):
    """401: the key is wrong, or its plan does not include what was asked for."""

    def in_plain_words(self, language: Language) -> str:
        return say("settings_wrong_weather_key", language)


class NotInSubscription(WeatherServiceFailure):
    """The key works, but its subscription does not include this endpoint."""


class BlockedByTlsOrProxy(WeatherServiceFailure):
    """A certificate or a proxy blocked the request. Only the owner is told which."""

    def __init__(self, service: str, fault: NetworkFault) -> None:
        super().__init__("service_unreachable", service)
        self._fault, self._briefly = fault, self.told_in
        self.args = (self.in_plain_words("en"),)
        self.told_in = lambda language: (self.in_plain_words if owner_asks() else self._briefly)(language)

    def in_plain_words(self, language: Language) -> str:
        return f"{self._briefly(language)} {self._fault.told_in(language)}"


def _hide_key(record: logging.LogRecord) -> bool:
    """Both services take their key in the address, and urllib3 logs addresses."""
    message = record.getMessage()
    if _KEY_IN_ADDRESS.search(message):
        record.msg, record.args = _KEY_IN_ADDRESS.sub("***", message), None
    return True


for _logger in ("urllib3.connectionpool", "urllib3.connection", "urllib3.poolmanager", "urllib3.util.retry"):
    logging.getLogger(_logger).addFilter(_hide_key)


@dataclass(frozen=True)
class WeatherHttpResponse:
    """As much of a `requests` response as pyowm reads."""

    status_code: int
    text: str

    def json(self) -> Any:
        return json.loads(self.text)


@dataclass(frozen=True)
class DeadlineHttpClient:
    """An HTTP client for one service, with one deadline (by `time.monotonic`). It stands in for `requests` in pyowm."""

    service: str
    deadline: float

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def too_slow(self) -> WeatherError:
        return WeatherServiceFailure("service_too_slow", self.service)

    def get(self, url: str, params: Mapping[str, Any], **_: object) -> WeatherHttpResponse:
        """Raises WeatherServiceFailure with our own text, since a library's or a service's may quote the URL."""
        try:
            with new_session() as session:
                timeout = max(self.seconds_left, 0.001)
                with session.get(url, params=params, timeout=timeout, stream=True, allow_redirects=False) as response:
                    if response.status_code == 407 and (fault := proxy_fault(url, wants_login=True)):
                        raise BlockedByTlsOrProxy(self.service, fault)
                    return self._read(response)
        except (OSError, urllib3.exceptions.HTTPError) as error:
            failure: WeatherError = WeatherServiceFailure("service_unreachable", self.service)
            if fault := network_fault(error, url):
                failure = BlockedByTlsOrProxy(self.service, fault)
            elif isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
                failure = self.too_slow()
        raise failure

    def _read(self, response: requests.Response) -> WeatherHttpResponse:
        if response.status_code == 401:
            raise WeatherKeyRejected("service_rejected", self.service)
        if response.status_code != 200:
            body = response.raw.read1(_READ_BYTES, decode_content=True).decode(errors="replace")
            raise WeatherServiceFailure("service_erred", self.service, response.status_code, body)
        body = b""
        while piece := response.raw.read1(_READ_BYTES, decode_content=True):
            body += piece
            if len(body) > MAX_REPLY_BYTES:
                raise WeatherServiceFailure("service_said_too_much", self.service)
            if self.seconds_left <= 0:
                raise self.too_slow()
        return WeatherHttpResponse(response.status_code, body.decode(errors="replace"))


class WeatherReplyCache:
    """A cache of the services' parsed replies. Concurrent questions share one call, and failures are not cached."""

    def __init__(self) -> None:
        self._cache: SingleFlightCache[object] = SingleFlightCache(_MAX_WAITING)

    def get(self, line: DeadlineHttpClient, key: Hashable, lifetime: float, read: Callable[[], T]) -> T:
        return self.wait(line, self.start(line, key, lifetime, read))

    def start(self, line: DeadlineHttpClient, key: Hashable, lifetime: float, read: Callable[[], T]) -> Future[T]:
        """A socket's timeout restarts with every byte, so `read` runs in a thread and `wait` keeps the deadline."""
        stop_if_cancelled()
        key = (line.service, key)
        future: Future[T] = Future()

        def read_and_keep() -> T:
            value = read()
            self._cache.put(key, value, time.monotonic() + lifetime, len(repr(value)))
            return value

        def run() -> None:
            try:
                future.set_result(cast(T, self._cache.once(key, read_and_keep)[0]))
            except WeatherError as error:
                future.set_exception(error)
            except ServerBusy:
                future.set_exception(line.too_slow())
            except Exception:
                future.set_exception(WeatherServiceFailure("service_unreadable", line.service))

        if (kept := self._cache.get(key)) is not None:
            future.set_result(cast(T, kept))
        elif line.seconds_left <= 0:
            future.set_exception(line.too_slow())
        else:
            threading.Thread(target=run, daemon=True).start()
        return future

    def wait(self, line: DeadlineHttpClient, future: Future[T]) -> T:
        is_over = threading.Event()
        future.add_done_callback(lambda _: is_over.set())
        with on_cancel(is_over.set):
            is_over.wait(max(line.seconds_left, 0))
        if not future.done():
            raise line.too_slow()
        return future.result()
