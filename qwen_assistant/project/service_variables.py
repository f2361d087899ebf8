"""The variables that choose the model and the weather service: where each is set, and which value wins."""

import logging
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from qwen_assistant.project.env_file import ENV_FILE, read_env_file
from qwen_assistant.project.settings import ProjectSecrets, ProjectSettings, load_settings
from qwen_assistant.weather.settings import OPEN_METEO_ADDRESS, OPENWEATHER_ADDRESS

log = logging.getLogger(__name__)

# The project beside the samples. It takes the owner's files, and holds the settings that are saved on a sample.
OWN_PROJECT = "my-data"

MODEL = "QWEN_ASSISTANT_MODEL"
SERVER_ADDRESS = "QWEN_ASSISTANT_BASE_URL"
DASHSCOPE_REGION = "DASHSCOPE_REGION"
DASHSCOPE_ADDRESS = "DASHSCOPE_HTTP_BASE_URL"
WEATHER = "QWEN_ASSISTANT_WEATHER"


@dataclass(frozen=True)
class ApiKeyVariables:
    """The names of the variables that hold one service's API key and address."""

    variable: str
    # Beside a key that the app saved: the one address that it may be sent to.
    saved_for: str
    address_variables: tuple[str, ...]
    address_in: Callable[[ProjectSettings], str | None]


SERVER_KEY = ApiKeyVariables(
    "QWEN_ASSISTANT_API_KEY", "QWEN_ASSISTANT_API_KEY_FOR", (SERVER_ADDRESS,), lambda settings: settings.models.base_url
)
DASHSCOPE_KEY = ApiKeyVariables(
    "DASHSCOPE_API_KEY",
    "DASHSCOPE_API_KEY_FOR",
    (DASHSCOPE_REGION, DASHSCOPE_ADDRESS, "DASHSCOPE_BASE_URL", "DASHSCOPE_WORKSPACE"),
    lambda settings: settings.models.dashscope_host,
)
WEATHER_KEY = ApiKeyVariables(
    "OPENWEATHER_API_KEY",
    "OPENWEATHER_API_KEY_FOR",
    ("OPENWEATHER_BASE_URL",),
    lambda settings: settings.weather.openweather_url or OPENWEATHER_ADDRESS,
)
OPEN_METEO_KEY = ApiKeyVariables(
    "OPEN_METEO_API_KEY",
    "OPEN_METEO_API_KEY_FOR",
    ("OPEN_METEO_BASE_URL",),
    lambda settings: settings.weather.open_meteo_url or OPEN_METEO_ADDRESS,
)
KEY_SLOTS = (SERVER_KEY, DASHSCOPE_KEY, WEATHER_KEY, OPEN_METEO_KEY)
_NAMES = {MODEL, WEATHER}.union(*((slot.variable, slot.saved_for, *slot.address_variables) for slot in KEY_SLOTS))


@dataclass(frozen=True, repr=False)
class EffectiveSettings:
    """The settings and variables in effect, after flags, the environment and .env files are applied."""

    settings: ProjectSettings
    variables: dict[str, str]
    # No model is used, in place of one that nobody has asked to download.
    awaits_model_choice: bool = False

    @property
    def keys(self) -> ProjectSecrets:
        return ProjectSecrets.read(self.variables)

    def key_and_address(self, slot: ApiKeyVariables) -> tuple[str | None, str | None]:
        return self.variables.get(slot.variable), slot.address_in(self.settings)


class ServiceEnvironment:
    """Layers the service variables: the flag, over the environment, the saved .env and the current folder's .env.

    Files are reread each time. The environment and all other variables stay as they were at the start.
    """

    def __init__(
        self,
        source: Path,
        saved_in: Path,
        variables: Mapping[str, str],
        model_flag: str | None,
        waits_for_model_choice: bool = False,
    ) -> None:
        """`source` has the project's assistant.toml, and `saved_in` the .env that the app writes."""
        self.source = source
        self.file = saved_in / ENV_FILE
        self._others = {name: value for name, value in variables.items() if name not in _NAMES}
        self._environment = _chosen(os.environ)
        self._flag = {MODEL: model_flag} if model_flag else {}
        self._waits_for_model_choice = waits_for_model_choice
        self._current_folders = Path.cwd() / ENV_FILE

    def saved(self) -> dict[str, str]:
        return _chosen(read_env_file(self.file))

    def overrider(self, name: str) -> Literal["flag", "variable"] | None:
        """Whether a flag or an environment variable overrides the saved value."""
        return "flag" if name in self._flag else "variable" if name in self._environment else None

    def configuration(self, saved: Mapping[str, str] | None = None) -> EffectiveSettings:
        """The settings in effect, or those that `saved` would give if it were saved.

        Raises UsageError or ProjectError.
        """
        saved = self.saved() if saved is None else saved
        below, above = self._inherited(), self._environment | self._flag
        variables = self._others | below | dict(saved) | above
        settings = load_settings(self.source, variables)
        for slot in KEY_SLOTS:
            # The current folder may be another project's, with a key that was saved there.
            origin = next((layer for layer in (above, saved, below) if slot.variable in layer), {})
            if (address := origin.get(slot.saved_for)) and address != slot.address_in(settings):
                log.warning("%s is not used: it was saved for another address (%s).", slot.variable, slot.saved_for)
                del variables[slot.variable]
        if awaits := self._waits_for_model_choice and _would_download_unasked(settings, variables):
            settings.models.default = "none"
        return EffectiveSettings(settings, variables, awaits)

    def as_chosen(self, saved: Mapping[str, str]) -> ProjectSettings:
        """The settings as they would be if nothing overrode `saved`."""
        return load_settings(
            self.source, self._others | self._inherited() | self._environment | self._flag | dict(saved)
        )

    def _inherited(self) -> dict[str, str]:
        is_the_same = self._current_folders.resolve() == self.file.resolve()
        return {} if is_the_same else _chosen(read_env_file(self._current_folders))


def _would_download_unasked(settings: ProjectSettings, variables: Mapping[str, str]) -> bool:
    models = settings.models
    named = (models.default, models.picker, models.sql_writer, models.judge, models.summarizer)
    if any(named) or DASHSCOPE_KEY.variable in variables:
        return False
    from qwen_assistant.models.downloads import has_default_model

    return not has_default_model()


def _chosen(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name in _NAMES if (value := variables.get(name, "").strip())}
