"""What is known of the visitor's browser: where it is, and what it remembers."""

import json
from urllib.parse import urlsplit

import streamlit as st

from qwen_assistant.loopback import is_loopback
from qwen_assistant.store.settings import DAY_SECONDS

_PREFIX = "qwen_assistant_"
_YEAR_SECONDS = 365 * DAY_SECONDS
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def is_on_this_machine() -> bool:
    """Whether the browser is surely local.

    Not where the app listens more widely, nor through a proxy, a tunnel or a name that only resolves to here.
    """
    headers = st.context.headers
    addresses = [st.get_option("server.address"), st.context.ip_address]
    try:
        names = [
            urlsplit(url).hostname for url in (f"//{headers.get('host', 'localhost')}", headers.get("origin")) if url
        ]
    except ValueError:
        return False
    hosts = [*(address for address in addresses if isinstance(address, str)), *names]
    return all(map(is_loopback, hosts)) and not any(name in headers for name in _PROXY_HEADERS)


def recalled(name: str) -> str:
    """A cookie's value. Streamlit reads cookies only as a session begins, so those set since then come first."""
    value = _remembered()[name][0] if name in _remembered() else st.context.cookies.get(_PREFIX + name)
    return value if isinstance(value, str) else ""


def remember(name: str, value: str, seconds: float = _YEAR_SECONDS) -> None:
    """Sets a cookie. `value` is the app's own, never a visitor's text."""
    _remembered()[name] = (value, seconds)


def send_cookies() -> None:
    cookies = [f"{_PREFIX}{name}={value}; max-age={seconds:.0f}" for name, (value, seconds) in _remembered().items()]
    rest = "'; path=/; samesite=strict' + (location.protocol === 'https:' ? '; secure' : '')"
    run_script("".join(f"document.cookie = {json.dumps(cookie)} + {rest};" for cookie in cookies))


def run_script(script: str) -> None:
    """Runs JavaScript in the page: once, and again whenever its text changes."""
    st.html(f'<span class="qa-script"></span><script>{script}</script>', unsafe_allow_javascript=True)


def _remembered() -> dict[str, tuple[str, float]]:
    cookies: dict[str, tuple[str, float]] = st.session_state.setdefault("cookies", {})
    return cookies
