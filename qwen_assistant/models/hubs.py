"""Fetches a model's files from Hugging Face or from ModelScope, which serves where the first is blocked."""

import errno
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Protocol, TypeVar

import huggingface_hub
import platformdirs
import requests
from cachetools import TTLCache
from huggingface_hub import constants
from huggingface_hub.utils.tqdm import disable_progress_bars

from qwen_assistant.errors import one_line
from qwen_assistant.models.backend import ModelFailure
from qwen_assistant.models.settings import DownloadSource
from qwen_assistant.network import adopt_session, network_fault, new_session, respell_socks_variables
from qwen_assistant.request_scope import in_background

if TYPE_CHECKING:
    from modelscope_hub import HubApi

log = logging.getLogger(__name__)
T = TypeVar("T")

# How long a hub has to answer at all: while another is left to try, and when none is.
FIRST_HUB_SECONDS, LAST_HUB_SECONDS = 5.0, 20.0
# One model takes several requests, and only the first should wait for a hub that is blocked.
_UNREACHABLE: TTLCache[tuple[str, float], str] = TTLCache(8, 30)
_UNREACHABLE_LOCK = threading.Lock()
_CAUSE_CHARACTERS = 300
_SMALL_FILES = (".json", ".txt", ".jinja", ".model")


class DownloadFailed(ModelFailure):
    def __init__(self, repository: str, cause: str, is_refusal: bool = False) -> None:
        advice = "QWEN_ASSISTANT_DOWNLOAD_FROM chooses the hub, and HF_ENDPOINT can name a mirror."
        message = f"The model {repository} could not be fetched: {cause}. {advice}"
        super().__init__(message, "not_fetched", name=repository, detail=cause)
        self.is_refusal = is_refusal


class ModelHub(Protocol):
    name: str

    @property
    def address(self) -> str: ...

    def ping(self, seconds: float) -> None:
        """Makes one request, with no retry. A hub's own client would retry for a minute."""

    def folders(self, repository: str) -> list[Path]:
        """Where an earlier download would lie."""

    def files(self, repository: str) -> list[str]: ...

    def size(self, repository: str, files: Sequence[str]) -> int: ...

    def download(self, repository: str, files: Sequence[str]) -> Path:
        """Downloads the files, and returns their folder."""


class _HuggingFaceHub:
    name = "Hugging Face"

    @property
    def address(self) -> str:
        return constants.ENDPOINT

    def ping(self, seconds: float) -> None:
        huggingface_hub.get_session().head(self.address, timeout=seconds, follow_redirects=False)

    def folders(self, repository: str) -> list[Path]:
        root = Path(constants.HF_HUB_CACHE, f"models--{repository.replace('/', '--')}")
        with suppress(OSError):
            return [root / "snapshots" / (root / "refs" / "main").read_text().strip()]
        return []

    def files(self, repository: str) -> list[str]:
        return huggingface_hub.list_repo_files(repository)

    def size(self, repository: str, files: Sequence[str]) -> int:
        addresses = (huggingface_hub.hf_hub_url(repository, file) for file in files)
        return sum(huggingface_hub.get_hf_file_metadata(address).size or 0 for address in addresses)

    def download(self, repository: str, files: Sequence[str]) -> Path:
        for file in files:
            with disable_progress_bars() if file.endswith(_SMALL_FILES) else nullcontext():
                path = Path(huggingface_hub.hf_hub_download(repository, file))
        return path.parents[file.count("/")]


class _ModelScopeHub:
    name = "ModelScope"

    @property
    def _api(self) -> "HubApi":
        from modelscope_hub import HubApi, HubConfig

        api = HubApi(HubConfig())
        # It takes no session of ours.
        for held in vars(api.legacy).values():
            if isinstance(held, requests.Session):
                adopt_session(held)
        return api

    @property
    def address(self) -> str:
        from modelscope_hub import HubConfig

        return str(HubConfig().endpoint)

    def ping(self, seconds: float) -> None:
        with new_session() as session:
            session.head(self.address, timeout=seconds)

    def folders(self, repository: str) -> list[Path]:
        return [platformdirs.user_cache_path("qwen-assistant") / "modelscope" / repository]

    def files(self, repository: str) -> list[str]:
        return [file.path for file in self._api.list_repo_files(repository, "model") if not file.is_dir]

    def size(self, repository: str, files: Sequence[str]) -> int:
        return sum(file.size for file in self._api.list_repo_files(repository, "model") if file.path in files)

    def download(self, repository: str, files: Sequence[str]) -> Path:
        api, (folder,) = self._api, self.folders(repository)
        digests = {file.path: file.sha256 for file in api.list_repo_files(repository, "model")}
        for file in files:
            api.download_file(repository, "model", file, local_dir=folder, expected_sha256=digests.get(file))
        return folder


_HUBS: dict[DownloadSource, list[ModelHub]] = {"huggingface": [_HuggingFaceHub()], "modelscope": [_ModelScopeHub()]}
_HUBS["auto"] = [*_HUBS["huggingface"], *_HUBS["modelscope"]]


def downloaded_folders(repository: str) -> list[Path]:
    """The download folders of both hubs, so that changing the setting does not download a model again."""
    return [folder for hub in _HUBS["auto"] for folder in hub.folders(repository)]


def folder_with(repository: str, files: Sequence[str]) -> Path | None:
    """The download folder that already has all the files, if any."""
    return next((each for each in downloaded_folders(repository) if all((each / f).is_file() for f in files)), None)


def list_files(repository: str, source: DownloadSource) -> list[str]:
    """Raises DownloadFailed."""
    return _on_a_hub(repository, source, lambda hub: list(filter(_stays_inside, hub.files(repository))))


def size_of(repository: str, files: Sequence[str], source: DownloadSource) -> int:
    """Raises DownloadFailed."""
    return _on_a_hub(repository, source, lambda hub: hub.size(repository, files))


def fetch_files(
    repository: str, files: Sequence[str], source: DownloadSource, what: str | None = None, advice: str = ""
) -> Path:
    """Downloads the files if needed, and returns their folder. Raises DownloadFailed.

    Given `what` they are, a download is announced with its size.
    """

    def download(hub: ModelHub) -> Path:
        if what:
            size = hub.size(repository, files)
            shown = f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
            log.warning("Downloading the %s %s (%s) from %s, once.%s", what, repository, shown, hub.name, advice)
        return hub.download(repository, files)

    if not all(map(_stays_inside, files)):
        raise DownloadFailed(repository, "it names a file outside its own folder")
    return folder_with(repository, files) or _on_a_hub(repository, source, download)


def _stays_inside(file: str) -> bool:
    return not (file.startswith("/") or "\\" in file or ":" in file or ".." in PurePosixPath(file).parts)


def _on_a_hub(repository: str, source: DownloadSource, action: Callable[[ModelHub], T]) -> T:
    """The next hub is tried when one cannot be reached or breaks off, but not when it says no."""
    if constants.HF_HUB_OFFLINE:
        raise DownloadFailed(repository, "HF_HUB_OFFLINE forbids downloads")
    respell_socks_variables()
    causes, hubs, is_refusal = [], _HUBS[source], False
    for hub in hubs:
        try:
            _require_answer(hub, LAST_HUB_SECONDS if hub is hubs[-1] else FIRST_HUB_SECONDS)
            return action(hub)
        except Exception as error:  # the hubs' clients raise their HTTP libraries' errors as they are
            status = _status_of(error)
            is_refusal = status in (401, 403, 404)
            fault = network_fault(error, hub.address)
            said = (fault.told_in("en") if fault else one_line(error, limit=_CAUSE_CHARACTERS)).rstrip(".")
            said = said or type(error).__name__
            causes.append(f"{hub.name} refused it with {status}" if is_refusal else f"{hub.name}: {said}")
            if is_refusal or getattr(error, "errno", None) == errno.ENOSPC:
                break
    raise DownloadFailed(repository, "; ".join(causes), is_refusal)


def _require_answer(hub: ModelHub, seconds: float) -> None:
    key = (hub.address, seconds)
    with _UNREACHABLE_LOCK:
        if key not in _UNREACHABLE:
            try:
                # A socket's timeout covers neither the lookup of a name nor the host's other addresses.
                return in_background(lambda: hub.ping(seconds)).result(seconds)
            except TimeoutError:
                _UNREACHABLE[key] = f"no answer within {seconds:g} s"
            except Exception as error:
                fault = network_fault(error, hub.address)
                _UNREACHABLE[key] = fault.told_in("en") if fault else one_line(_root_cause(error), limit=120)
        raise ConnectionError(_UNREACHABLE[key])


def _root_cause(error: BaseException) -> BaseException:
    """HTTP libraries wrap "connection refused" or "certificate verify failed" in lines of their own."""
    cause = error.__cause__ or error.__context__
    return _root_cause(cause) if cause and str(cause) else error


def _status_of(error: BaseException | None) -> int | None:
    if error is None:
        return None
    status = getattr(error, "status_code", None) or getattr(getattr(error, "response", None), "status_code", None)
    return status or _status_of(error.__cause__)
