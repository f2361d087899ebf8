"""Finds the embedded model's file, and fetches it from the Hugging Face hub the first time."""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import huggingface_hub as hub
import platformdirs
from huggingface_hub.constants import HF_HUB_CACHE
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils.tqdm import disable_progress_bars

from qwen_assistant.errors import AssistantError, UsageError, one_line
from qwen_assistant.files import exclusively, replacing
from qwen_assistant.models.backend import ModelFailure

log = logging.getLogger(__name__)

_CHECKPOINT = "model.safetensors"
_USE_A_KEY = "To use a hosted model instead, set DASHSCOPE_API_KEY; to go without one, pass --model none."


@dataclass(frozen=True)
class ModelFile:
    """A GGUF file or a checkpoint, in a hub repository or, with no repository, on disk."""

    repository: str | None
    file: str

    @property
    def name(self) -> str:
        path = Path(self.file)
        return self.repository or (path.parent.name if path.name == _CHECKPOINT else path.stem)

    @property
    def _converted(self) -> Path:
        digest = hashlib.sha256(f"{self.repository}/{self.file}".encode()).hexdigest()[:8]
        return platformdirs.user_cache_path("qwen-assistant") / "models" / f"{Path(self.name).name}-{digest}.v1.gguf"

    def ready(self) -> Path | None:
        """The GGUF file, if nothing is left to download or convert."""
        if not self.file.endswith(".gguf"):
            return self._converted if self._converted.exists() else None
        if not self.repository:
            return Path(self.file)
        cached = hub.try_to_load_from_cache(self.repository, self.file)
        return Path(cached) if isinstance(cached, str) else None

    def fetch(self) -> Path:
        with _hub_errors(self.name):
            return self.ready() or (self._download([self.file]) if self.file.endswith(".gguf") else self._convert())

    def _download(self, files: list[str]) -> Path:
        assert self.repository
        if not all(isinstance(hub.try_to_load_from_cache(self.repository, file), str) for file in files):
            log.warning("Downloading the model %s (%s), once. %s", self.name, self.size(files), _USE_A_KEY)
        *_, last = (hub.hf_hub_download(self.repository, file) for file in files)
        return Path(last)

    def size(self, files: list[str]) -> str:
        size = sum(hub.get_hf_file_metadata(hub.hf_hub_url(str(self.repository), file)).size or 0 for file in files)
        return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"

    def _convert(self) -> Path:
        from qwen_assistant.models.gguf_conversion import convert, files_needed, weight_files

        with exclusively(self._converted.parent):
            if self._converted.exists():
                return self._converted
            folder = Path(self.file).parent
            if self.repository:
                with disable_progress_bars():
                    folder = Path(hub.hf_hub_download(self.repository, "config.json")).parent
                    for name in files_needed(folder / "config.json", self.name):
                        hub.hf_hub_download(self.repository, name)
                self._download(weight_files(folder))
            else:
                files_needed(folder / "config.json", self.name)
            log.warning("Converting %s for llama.cpp, once.", self.name)
            with replacing(self._converted) as draft:
                convert(folder, draft)
        return self._converted


QWEN = ModelFile("Qwen/Qwen3-4B-GGUF", "Qwen3-4B-Q4_K_M.gguf")
STAND_BY = ModelFile("HuggingFaceTB/SmolLM3-3B", _CHECKPOINT)


@contextmanager
def _hub_errors(name: str) -> Iterator[None]:
    try:
        yield
    except AssistantError:
        raise
    except Exception as error:  # the hub's client raises its HTTP library's errors as they are
        refusal = next((e for e in (error, error.__cause__) if isinstance(e, HfHubHTTPError)), None)
        cause = f"the hub refused it with {refusal.response.status_code}" if refusal else one_line(error, limit=120)
        problem = f"The model {name} could not be fetched: {cause.rstrip('.')}."
        advice = f"HF_ENDPOINT can name a mirror. {_USE_A_KEY}"
        raise ModelFailure(f"{problem} {advice}", "not_fetched", name=name, detail=cause.rstrip(".")) from None


def check_target(target: str) -> None:
    """Refuse at once what is neither a file nor shaped like a repository."""
    if not Path(target).expanduser().exists() and not re.fullmatch(r"\w[\w.-]*/[\w.-]+(?<!\.gguf)(/.+\.gguf)?", target):
        raise UsageError(
            f"'{one_line(target)}' is neither a model file nor a hub repository such as {QWEN.repository}."
        )


def locate(target: str | None) -> ModelFile:
    """What `local` or `local:TARGET` means. Downloads nothing."""
    if target is None:
        return _default()
    path = Path(target).expanduser()
    if path.exists():
        return ModelFile(None, str((path / _CHECKPOINT if path.is_dir() else path).absolute()))
    owner, name, *file = target.split("/", 2)
    if file:
        return ModelFile(f"{owner}/{name}", file[0])
    checkpoint = ModelFile(target, _CHECKPOINT)
    if checkpoint.ready():
        return checkpoint
    with _hub_errors(target):
        files = _cached_gguf_files(target) or [f for f in hub.list_repo_files(target) if f.endswith(".gguf")]
    return ModelFile(target, min(files, key=lambda f: ("q4_k_m" not in f.lower(), f))) if files else checkpoint


def _cached_gguf_files(repository: str) -> list[str]:
    snapshots = Path(HF_HUB_CACHE, f"models--{repository.replace('/', '--')}", "snapshots")
    return [file.name for file in snapshots.glob("*/*.gguf")]


def _default() -> ModelFile:
    if QWEN.ready():
        return QWEN
    if not STAND_BY.ready():
        with _hub_errors(QWEN.name):
            try:
                QWEN.size([QWEN.file])
                return QWEN
            except HfHubHTTPError as error:
                if error.response.status_code not in (401, 403, 404):
                    raise
    log.warning(
        "The hub refused Qwen, so the embedded model is %s. DASHSCOPE_API_KEY gives you a stronger one.",
        STAND_BY.name,
    )
    return STAND_BY
