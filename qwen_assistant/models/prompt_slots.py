"""Caches the long start of a prompt, which holds the schema, in llama.cpp's KV cache and on disk.

On a CPU, reading a schema takes a minute, and a question a few seconds. llama.cpp reuses the part of a prompt that its
slot already holds, so each kind of prompt is given a slot that the others do not overwrite.
"""

import hashlib
import secrets
import threading
from collections.abc import Generator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs
import requests

from qwen_assistant.models.backend import ChatRequest, Chunk, ModelBackend
from qwen_assistant.permissions import make_private_folder

# The first takes every short prompt, such as the summarizer's.
SLOTS = 3
_LONG_PROMPT_CHARACTERS = 1_000
# Each takes 0.1 to 0.5 GB.
_MAX_SAVED = 4
_FILE_SECONDS = 30


def saved_prompts_folder() -> Path | None:
    """The folder of saved slots, private since a schema has sample values. None where it cannot be made."""
    folder = platformdirs.user_cache_path("qwen-assistant") / "prompts"
    try:
        make_private_folder(folder)
    except OSError:
        return None
    return folder


class PromptCacheSlots:
    def __init__(self, client: ModelBackend, address: str, model_file: Path, folder: Path | None) -> None:
        """`folder` is the one in which the server at `address` saves its slots."""
        self._client = client
        self._address = address
        self._folder = folder
        self._model = (model_file, model_file.stat().st_mtime_ns, version("xllamacpp"))
        # The kind of prompt that each slot holds, the least recently used first.
        self._kinds = dict.fromkeys(range(1, SLOTS), "")
        self._lock = threading.Lock()

    def stream(self, request: ChatRequest, timeout: float) -> Generator[Chunk, None, None]:
        system = request["messages"][0]
        is_long = system["role"] == "system" and len(system["content"]) >= _LONG_PROMPT_CHARACTERS
        slot = self._slot_for(system["content"], timeout) if is_long else 0
        yield from self._client.stream(request | {"id_slot": slot}, timeout)

    def _slot_for(self, system: str, timeout: float) -> int:
        # The first line names the job and the business. Later ones change with the day and the catalog.
        kind = _digest(self._model, system.partition("\n")[0])
        with self._lock:
            slot = next((slot for slot, held in self._kinds.items() if held == kind), next(iter(self._kinds)))
            if self._folder and self._kinds[slot] != kind:
                self._kinds[slot] = ""
                # What cannot be saved is only read again next time.
                with suppress(OSError):
                    self._fill(slot, system, self._folder / f"{kind}-{_digest(system)}.bin", timeout)
            del self._kinds[slot]
            self._kinds[slot] = kind
        return slot

    def _fill(self, slot: int, system: str, file: Path, timeout: float) -> None:
        """Restores a slot from `file`. Failing that, computes it, from an older save if any, and saves it there."""
        earlier = list(file.parent.glob(f"{file.name.partition('-')[0]}-*.bin"))
        best = file if file in earlier else next(iter(earlier), None)
        if best and self._ask_server(slot, "restore", best) and best == file:
            file.touch()
            return
        # With no question in it, so that none is kept on disk.
        messages = [{"role": "system", "content": system}, {"role": "user", "content": "?"}]
        list(self._client.stream({"messages": messages, "max_tokens": 1, "id_slot": slot}, timeout))
        draft = file.with_name(f"{secrets.token_hex(8)}.part")
        try:
            if self._ask_server(slot, "save", draft):
                draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
        newest_first = sorted(set(file.parent.iterdir()) - set(earlier) - {file}, key=lambda f: -f.stat().st_mtime)
        for outdated in {*earlier, *newest_first[_MAX_SAVED - 1 :]} - {file}:
            outdated.unlink(missing_ok=True)

    def _ask_server(self, slot: int, action: str, file: Path) -> bool:
        with requests.Session() as session:
            session.trust_env = False
            return session.post(
                f"{self._address}/slots/{slot}?action={action}",
                json={"filename": file.name},
                headers={"Authorization": f"Bearer {self._client.service.key}"},
                timeout=_FILE_SECONDS,
            ).ok


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
