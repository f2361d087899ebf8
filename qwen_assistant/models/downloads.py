"""Finds the embedded model's file, and fetches it from a hub the first time."""

import hashlib
import logging
import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from qwen_assistant.errors import AssistantError, ModelError, UsageError, one_line
from qwen_assistant.files import exclusively, replacing
from qwen_assistant.models import hubs
from qwen_assistant.models.settings import DownloadSource

log = logging.getLogger(__name__)

_CHECKPOINT = "model.safetensors"
_USE_A_KEY = " To use a hosted model instead, set DASHSCOPE_API_KEY; to go without one, pass --model none."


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
        folder = hubs.folder_with(self.repository, [self.file])
        return folder and folder / self.file

    def fetch(self, source: DownloadSource = "auto") -> Path:
        """Raises ModelError."""
        if ready := self.ready():
            return ready
        if self.repository and self.file.endswith(".gguf"):
            return hubs.fetch_files(self.repository, [self.file], source, "model", _USE_A_KEY) / self.file
        try:
            return self._convert(source)
        except AssistantError:
            raise
        except Exception as error:  # a damaged checkpoint fails in any way
            raise ModelError(f"The model {self.name} could not be converted: {one_line(error, limit=120)}") from None

    def _convert(self, source: DownloadSource) -> Path:
        from qwen_assistant.models.gguf_conversion import convert, files_needed, weight_files

        with exclusively(self._converted.parent):
            if self._converted.exists():
                return self._converted
            files = ["config.json"]
            folder = hubs.fetch_files(self.repository, files, source) if self.repository else Path(self.file).parent
            files += files_needed(folder / "config.json", self.name)
            if self.repository:
                files += weight_files(hubs.fetch_files(self.repository, files, source))
                folder = hubs.fetch_files(self.repository, files, source, "model", _USE_A_KEY)
            log.warning("Converting %s for llama.cpp, once.", self.name)
            with replacing(self._converted) as draft:
                convert(folder, draft)
        return self._converted


QWEN = ModelFile("Qwen/Qwen3-4B-GGUF", "Qwen3-4B-Q4_K_M.gguf")
STAND_BY = ModelFile("HuggingFaceTB/SmolLM3-3B", _CHECKPOINT)


def has_default_model() -> bool:
    """Whether `local` would start without a download."""
    return bool(QWEN.ready() or STAND_BY.ready())


def check_target(target: str) -> None:
    """Refuse at once what is neither a file nor shaped like a repository."""
    if not Path(target).expanduser().exists() and not re.fullmatch(r"\w[\w.-]*/[\w.-]+(?<!\.gguf)(/.+\.gguf)?", target):
        raise UsageError(
            f"'{one_line(target)}' is neither a model file nor a hub repository such as {QWEN.repository}."
        )


def locate(target: str | None, source: DownloadSource) -> ModelFile:
    """What `local` or `local:TARGET` means. Downloads nothing."""
    if target is None:
        return _default(source)
    path = Path(target).expanduser()
    if path.exists():
        return ModelFile(None, str((path / _CHECKPOINT if path.is_dir() else path).absolute()))
    owner, name, *file = target.split("/", 2)
    if file:
        return ModelFile(f"{owner}/{name}", file[0])
    checkpoint = ModelFile(target, _CHECKPOINT)
    if checkpoint.ready():
        return checkpoint
    files = [file.name for folder in hubs.downloaded_folders(target) for file in folder.glob("*.gguf")]
    files = files or [file for file in hubs.list_files(target, source) if file.endswith(".gguf")]
    return ModelFile(target, min(files, key=lambda f: ("q4_k_m" not in f.lower(), f))) if files else checkpoint


def _default(source: DownloadSource) -> ModelFile:
    if QWEN.ready():
        return QWEN
    if not STAND_BY.ready():
        try:
            hubs.size_of(QWEN.name, [QWEN.file], source)
            return QWEN
        except hubs.DownloadFailed as error:
            if not error.is_refusal:
                raise
    log.warning(
        "The hub refused Qwen, so the embedded model is %s. DASHSCOPE_API_KEY gives you a stronger one.",
        STAND_BY.name,
    )
    return STAND_BY
