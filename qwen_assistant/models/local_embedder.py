"""Embeds on this machine: with sentence-transformers, or with NumPy for a few texts and where torch is missing."""

import os
import pickle
import re
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

import numpy as np

from qwen_assistant.errors import ModelError, one_line
from qwen_assistant.models import hubs
from qwen_assistant.models.numpy_encoder import NumpyEncoder, open_encoder
from qwen_assistant.models.settings import DownloadSource
from qwen_assistant.processes import ChildProcess

# Up to this many are done sooner than torch is imported.
_FEW_TEXTS = 200
# These are fetched last, so a model that has one is whole, unless another program fetched it.
_MARKS = ("config.json", "modules.json")
# A model's tokenizer, like a worker's pipe, cannot be used by two threads at once.
_LOCK = threading.Lock()
_WORKERS: dict[str, ChildProcess] = {}


def embed_locally(name: str, identity: str, source: DownloadSource, texts: list[str], as_query: bool) -> np.ndarray:
    """Raises ModelError."""
    with _LOCK:
        is_a_folder = os.path.isdir(name)  # noqa: PTH112 - False for a long name
        folder = Path(name) if is_a_folder else _downloaded(name)
        if folder:
            try:
                return _encode(name, identity, folder, texts, as_query)
            except ModelError:
                # Its download may have been cut short.
                if is_a_folder or not _is_incomplete(name, source):
                    raise
        _numpy_encoder.cache_clear()
        folder = hubs.fetch_files(_repository(name), _files_to_fetch(name, source), source, "embedding model")
        return _encode(name, identity, folder, texts, as_query)


def _encode(name: str, identity: str, folder: Path, texts: list[str], as_query: bool) -> np.ndarray:
    has_library = find_spec("sentence_transformers") is not None
    suits_numpy = identity not in _WORKERS and (len(texts) <= _FEW_TEXTS or not has_library)
    if suits_numpy and (encoder := _numpy_encoder(folder, identity)):
        return np.concatenate([encoder.encode(texts[n : n + _FEW_TEXTS]) for n in range(0, len(texts), _FEW_TEXTS)])
    if not has_library:
        raise _not_loaded(name, "it needs the package sentence-transformers, which is not installed.")
    _numpy_encoder.cache_clear()
    worker = _WORKERS.pop(identity, None) or ChildProcess(Path(__file__).with_name("sentence_worker.py"))
    try:
        pickle.dump((str(folder), texts, as_query), worker.input)
        worker.input.flush()
        if isinstance(reply := pickle.load(worker.output), str):
            raise _not_loaded(name, reply)
    except BaseException as error:
        # After Ctrl-C, its next reply would be to these texts.
        worker.close()
        if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
            raise _not_loaded(name, "its process ended, perhaps for lack of memory.") from None
        raise
    _WORKERS[identity] = worker
    return np.asarray(reply)


@cache
def _numpy_encoder(folder: Path, _identity: str) -> NumpyEncoder | None:
    return open_encoder(folder)


def _not_loaded(name: str, cause: str) -> ModelError:
    return ModelError(f"The embedding model {one_line(name)} could not be loaded: {one_line(cause, limit=120)}")


def _repository(name: str) -> str:
    if not re.fullmatch(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", name):
        raise _not_loaded(name, "it is neither a folder nor a hub repository.")
    return name if "/" in name else f"sentence-transformers/{name}"


def _downloaded(name: str) -> Path | None:
    folders = hubs.downloaded_folders(_repository(name))
    folders = [folder for folder in folders if any((folder / mark).is_file() for mark in _MARKS)]
    # One hub may have broken off, and the other given the whole.
    return max(folders, key=lambda folder: sum(file.is_file() for file in folder.rglob("*")), default=None)


def _is_incomplete(name: str, source: DownloadSource) -> bool:
    try:
        return hubs.folder_with(_repository(name), _files_to_fetch(name, source)) is None
    except hubs.DownloadFailed:
        return False


def _files_to_fetch(name: str, source: DownloadSource) -> list[str]:
    """Repositories hold the weights in several formats, of which one is enough."""
    listed = [PurePosixPath(file) for file in hubs.list_files(_repository(name), source)]
    listed = [file for file in listed if file.parts[0] not in ("onnx", "openvino", "coreml")]
    with_safetensors = {file.parent for file in listed if file.suffix == ".safetensors"}
    wanted = [
        str(file)
        for file in listed
        if file.suffix in (".json", ".txt", ".model", ".safetensors")
        or (file.match("pytorch_model*.bin") and file.parent not in with_safetensors)
    ]
    if not wanted:
        raise _not_loaded(name, "its repository holds no sentence-transformers model.")
    return sorted(wanted, key=lambda file: file in _MARKS)
