"""What a benchmark cannot run without."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from qwen_assistant.models.downloads import STAND_BY
from qwen_assistant.models.hubs import folder_with


@dataclass(frozen=True)
class Need:
    what: str
    is_met: Callable[[], object]
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.what} ({self.remedy})" if self.remedy else self.what


def data(path: Path) -> Need:
    return Need(str(path), path.exists)


def package(module: str, requirements: str = "") -> Need:
    return Need(f"the package {module}", lambda: find_spec(module), f"pip install {requirements or module}")


def embedding(name: str) -> Need:
    return Need(
        f"the embedding model {name.rpartition('/')[2]}",
        lambda: folder_with(name, ["modules.json"]),
        f"QWEN_ASSISTANT_EMBEDDING={name} qwen-assistant index",
    )


LANGUAGE_MODEL = Need(
    f"the language model {STAND_BY.name.rpartition('/')[2]}",
    STAND_BY.ready,
    f"qwen-assistant doctor --model local:{STAND_BY.name}",
)
BROWSER = Need(
    "Chromium",
    lambda: os.environ.get("CHROMIUM") or any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))),
    "install it, or name it in CHROMIUM",
)
OLLAMA = Need("Ollama", lambda: shutil.which("ollama"), "install it, and put it on the PATH")
SERVER = Need(
    "a database server",
    lambda: os.environ.get("QWEN_ASSISTANT_TEST_SERVERS"),
    "put `python3 scripts/servers.py postgresql mysql trino --` before the command",
)
