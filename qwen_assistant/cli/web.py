"""The web command: Streamlit on a loopback port, in this process."""

from argparse import Namespace
from importlib.util import find_spec

from streamlit.web import cli as streamlit

from qwen_assistant.cli.queries import open_assistant

# Streamlit listens on every address and reports usage unless told otherwise.
_SETTINGS = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
_SETTINGS += ["--server.showEmailPrompt=false", "--client.toolbarMode=minimal"]


def web(options: Namespace) -> int:
    # A wrong option is refused here rather than on the page.
    open_assistant(options).close()
    page = find_spec("qwen_assistant.web.__main__")
    assert page and page.origin
    chosen = {name: getattr(options, name) for name in ("project", "role", "today", "model", "routing_mode")}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in chosen.items() if value]
    streamlit.main(
        ["run", page.origin, f"--server.port={options.port}", *_SETTINGS, "--", *flags], standalone_mode=False
    )
    return 0
