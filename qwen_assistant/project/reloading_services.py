"""An open project's models and weather services, which follow changes to its settings with no restart."""

import logging
import threading
from datetime import tzinfo
from typing import TYPE_CHECKING

from qwen_assistant.errors import AssistantError
from qwen_assistant.files import stamp_of
from qwen_assistant.project.service_variables import EffectiveSettings, ServiceEnvironment
from qwen_assistant.project.settings import SETTINGS_FILE

if TYPE_CHECKING:
    from qwen_assistant.models.models_by_job import ModelsByJob
    from qwen_assistant.weather.report import WeatherReporter

log = logging.getLogger(__name__)


class ReloadingServices:
    """Holds the models and the weather client, and rebuilds them when assistant.toml or .env changes.

    Thread-safe, and shared by every role.
    """

    def __init__(self, variables: ServiceEnvironment, first: EffectiveSettings) -> None:
        """The models and the weather of `first.settings` are kept up to date, in place."""
        self.variables = variables
        self._files = (str(variables.file), str(variables.source / SETTINGS_FILE))
        self._stamps = list(map(stamp_of, self._files))
        self.settings, self.keys = first.settings, first.keys
        self._models_state, self._weather_state = _models_state(first), _weather_state(first)
        self._models_by_job: ModelsByJob | None = None
        self._weather: tuple[tzinfo, WeatherReporter] | None = None
        # Another project's services, whose models are reused while the settings match, so none is loaded twice.
        self.lender: ReloadingServices | None = None
        self._lock = threading.RLock()

    @property
    def models_by_job(self) -> "ModelsByJob":
        from qwen_assistant.models.models_by_job import ModelsByJob

        with self._lock:
            self.follow_edits()
            if self.lender:
                self.lender.follow_edits()
                if self.lender._models_state == self._models_state:
                    return self.lender.models_by_job
            self._models_by_job = self._models_by_job or ModelsByJob(
                self.settings.models, self.keys.dashscope, self.keys.model_server
            )
            return self._models_by_job

    def weather(self, zone: tzinfo) -> "WeatherReporter":
        from qwen_assistant.weather.report import WeatherReporter

        with self._lock:
            self.follow_edits()
            if self._weather is None or self._weather[0] != zone:
                keys, folder = self.keys, self.variables.source
                self._weather = (
                    zone,
                    WeatherReporter(self.settings.weather, keys.openweather, zone, folder, keys.open_meteo),
                )
            return self._weather[1]

    def follow_edits(self) -> None:
        with self._lock:
            if (stamps := list(map(stamp_of, self._files))) != self._stamps:
                self._stamps = stamps
                try:
                    self._take(self.variables.configuration())
                except AssistantError as error:
                    log.warning("The model and the weather service stay as they were. %s", error)

    def close(self) -> None:
        with self._lock:
            if self._models_by_job:
                self._models_by_job.close()
            self._models_by_job = None

    def _take(self, edited: EffectiveSettings) -> None:
        keys = edited.keys
        if (state := _models_state(edited)) != self._models_state:
            models_by_job = models_by_job_for(edited)
            if self._models_by_job:
                self._models_by_job.retire()
            self._models_state, self.settings.models, self._models_by_job = state, edited.settings.models, models_by_job
        if (state := _weather_state(edited)) != self._weather_state:
            self._weather_state, self.settings.weather, self._weather = state, edited.settings.weather, None
        self.keys = keys


def models_by_job_for(configuration: EffectiveSettings) -> "ModelsByJob":
    """Builds the ModelsByJob for these settings, without loading any model. Raises UsageError."""
    from qwen_assistant.models.models_by_job import ModelsByJob

    keys = configuration.keys
    return ModelsByJob(configuration.settings.models, keys.dashscope, keys.model_server)


def _models_state(configuration: EffectiveSettings) -> object:
    keys = configuration.keys
    return configuration.settings.models.model_dump(), keys.dashscope, keys.model_server


def _weather_state(configuration: EffectiveSettings) -> object:
    return configuration.settings.weather.model_dump(), configuration.keys.openweather, configuration.keys.open_meteo
