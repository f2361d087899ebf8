"""The system's certificates and proxy settings for every HTTP client, and the diagnosis of failures that they cause."""

import os
import re
import ssl
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import certifi
import requests
import truststore
from requests.adapters import HTTPAdapter

from qwen_assistant.errors import one_line
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.loopback import is_loopback

_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
# requests, urllib3, httpx and PySocks each have their own classes, under the same names.
_FAILURES_TO_CONNECT = {"ConnectError", "ConnectTimeout", "NewConnectionError"}


class ProxyError(requests.exceptions.ProxyError):
    """The proxy's address cannot be used."""


@dataclass(frozen=True)
class NetworkFault:
    """A certificate or proxy problem, with its remedy. It holds no password, and no address but the proxy's."""

    key: str
    values: dict[str, str] = field(default_factory=dict)

    def told_in(self, language: Language) -> str:
        return say(self.key, language, **self.values)


def tls_context() -> ssl.SSLContext:
    """Trusts the system's store, and whatever the usual variables name."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for path in {os.environ.get(name) for name in _CERTIFICATE_VARIABLES} | {certifi.where()}:
        # One that cannot be read adds no trust, and the fault that may follow names it.
        with suppress(OSError):
            if path:
                context.load_verify_locations(**{"capath" if os.path.isdir(path) else "cafile": path})  # noqa: PTH112
    return context


def proxy_for(url: str) -> str | None:
    """The proxy for `url`, from the environment or else the settings of macOS or Windows. Raises ProxyError."""
    # A proxy must not carry off requests that are meant for this machine.
    if is_loopback(urlsplit(url).hostname):
        return None
    proxy = requests.utils.select_proxy(url, requests.utils.get_environ_proxies(url))
    if not proxy:
        return None
    # Desktops write socks://, which no client takes. With socks5h the proxy looks names up, as it does for HTTP.
    proxy = re.sub("^socks5?://", "socks5h://", proxy if "://" in proxy else f"http://{proxy}")
    with suppress(ValueError):
        parts = urlsplit(proxy)
        if parts.scheme in ("http", "https", "socks4", "socks4a", "socks5h") and parts.hostname and parts.port != 0:
            return proxy
    raise ProxyError


class SystemProxyAdapter(HTTPAdapter):
    """A requests adapter that uses the system's proxy and certificates.

    It caches each host's proxy, since the lookup costs as much as a request does.
    """

    # Mixed into urllib3's connection class, which differs with the kind of proxy.
    connection_mixins: tuple[type, ...] = ()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._proxy_for = cache(proxy_for)

    def send(self, request: requests.PreparedRequest, *arguments: Any, **options: Any) -> requests.Response:
        parts = urlsplit(str(request.url))
        proxy = self._proxy_for(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}")
        options["proxies"] = {"all": proxy} if proxy else {}
        return super().send(request, *arguments, **options)

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        if proxy.startswith("https:") and proxy not in self.proxy_manager:
            options["proxy_ssl_context"] = tls_context()
        return super().proxy_manager_for(proxy, **options)

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        pool.ConnectionCls = _combined(*self.connection_mixins, _SystemCertificatesMixin, type(pool).ConnectionCls)
        return pool


class _SystemCertificatesMixin:
    def connect(self: Any) -> None:
        # A context each, since truststore lets one handshake at a time use a context.
        if hasattr(self, "ssl_context"):
            self.ssl_context, self.ca_certs = tls_context(), None
        super().connect()  # type: ignore[misc]  # it is only ever mixed in


@cache
def _combined(*classes: type) -> type:
    return type(classes[-1].__name__, classes, {})


def new_session(adapter: SystemProxyAdapter | None = None) -> requests.Session:
    session, adapter = requests.Session(), adapter or SystemProxyAdapter()
    # The adapter reads the environment.
    session.trust_env = False
    session.mount("http://", adapter)
    session.mount("https://", adapter)
    return session


def adopt_session(session: requests.Session) -> None:
    """Makes a library's own session use the system's proxy and certificates. Its adapters keep their behaviour."""
    session.trust_env = False
    for prefix, adapter in list(session.adapters.items()):
        if isinstance(adapter, HTTPAdapter):
            own_class: type = type(adapter)
            session.mount(prefix, _combined(SystemProxyAdapter, own_class)(max_retries=adapter.max_retries))


def respell_socks_variables() -> None:
    """Rewrites socks:// to socks5h:// in the proxy variables, for a library that reads them itself."""
    for name, value in list(os.environ.items()):
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5h", 1)


def network_fault(error: BaseException, url: str) -> NetworkFault | None:
    """Diagnoses any client's failure to reach `url`. None if neither a certificate nor a proxy is the cause."""
    causes = list(_causes(error))
    if refused := next((cause for cause in causes if isinstance(cause, ssl.SSLCertVerificationError)), None):
        reason = one_line(getattr(refused, "verify_message", None) or refused, limit=120).rstrip(".")
        return NetworkFault("network_certificate", {"reason": reason})
    kinds = _class_names(error)
    if "ProxyError" in kinds or (kinds & _FAILURES_TO_CONNECT and "SSLError" not in kinds):
        wants_login = any(re.search(r"\b407\b|authentication|password", str(cause), re.I) for cause in causes[-1:])
        return proxy_fault(url, wants_login)
    is_not_tls = any(
        getattr(cause, "reason", None) in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE") for cause in causes
    )
    return NetworkFault("network_not_tls") if is_not_tls else None


def failed_to_connect(error: BaseException) -> bool:
    """Whether a request failed before any of it reached the server."""
    return bool(_class_names(error) & _FAILURES_TO_CONNECT)


def proxy_fault(url: str, wants_login: bool = False) -> NetworkFault | None:
    """None if no proxy is used for `url`."""
    try:
        proxy = proxy_for(url)
    except ProxyError:
        return NetworkFault("network_proxy_address")
    if proxy is None:
        return None
    host = urlsplit(proxy).netloc.rpartition("@")[2]
    return NetworkFault("network_proxy_login" if wants_login else "network_proxy", {"proxy": host})


def _class_names(error: BaseException) -> set[str]:
    return {kind.__name__ for cause in _causes(error) for kind in type(cause).__mro__}


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        held = [*error.args, getattr(error, "reason", None), error.__cause__, error.__context__]
        error = next((cause for cause in held if isinstance(cause, BaseException)), None)
