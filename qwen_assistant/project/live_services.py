"""An open project's models and weather services, which follow changes to its settings with no restart."""

import logging
import threading
from datetime import tzinfo
from typing import TYPE_CHECKING

from qwen_assistant.errors import AssistantError
from qwen_assistant.files import stamp_of
from qwen_assistant.project.service_variables import Configuration, ServiceVariables
from qwen_assistant.project.settings import SETTINGS_FILE

if TYPE_CHECKING:
    from qwen_assistant.models.roster import Roster
    from qwen_assistant.weather.report import WeatherDesk

log = logging.getLogger(__name__)


class LiveServices:
    """Holds the models and the weather client, and rebuilds them when assistant.toml or .env changes.

    Thread-safe, and shared by every role.
    """

    def __init__(self, variables: ServiceVariables, first: Configuration) -> None:
        """The models and the weather of `first.settings` are kept up to date, in place."""
        self.variables = variables
        self._files = (str(variables.file), str(variables.source / SETTINGS_FILE))
        self._stamps = list(map(stamp_of, self._files))
        self.settings, self.keys = first.settings, first.keys
        self._models_state, self._weather_state = _models_state(first), _weather_state(first)
        self._roster: Roster | None = None
        self._weather: tuple[tzinfo, WeatherDesk] | None = None
        # Another project's services, whose models are reused while the settings match, so none is loaded twice.
        self.lender: LiveServices | None = None
        self._lock = threading.RLock()

    @property
    def roster(self) -> "Roster":
        from qwen_assistant.models.roster import Roster

        with self._lock:
            self.follow_edits()
            if self.lender:
                self.lender.follow_edits()
                if self.lender._models_state == self._models_state:
                    return self.lender.roster
            self._roster = self._roster or Roster(self.settings.models, self.keys.dashscope, self.keys.model_server)
            return self._roster

    def weather(self, zone: tzinfo) -> "WeatherDesk":
        from qwen_assistant.weather.report import WeatherDesk

        with self._lock:
            self.follow_edits()
            if self._weather is None or self._weather[0] != zone:
                keys, folder = self.keys, self.variables.source
                self._weather = (
                    zone,
                    WeatherDesk(self.settings.weather, keys.openweather, zone, folder, keys.open_meteo),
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
            if self._roster:
                self._roster.close()
            self._roster = None

    def _take(self, edited: Configuration) -> None:
        keys = edited.keys
        if (state := _models_state(edited)) != self._models_state:
            roster = roster_for(edited)
            if self._roster:
                self._roster.retire()
            self._models_state, self.settings.models, self._roster = state, edited.settings.models, roster
        if (state := _weather_state(edited)) != self._weather_state:
            self._weather_state, self.settings.weather, self._weather = state, edited.settings.weather, None
        self.keys = keys


def roster_for(configuration: Configuration) -> "Roster":
    """Builds the ModelsByJob for these settings, without loading any model. Raises UsageError."""
    from qwen_assistant.models.roster import Roster

    keys = configuration.keys
    return Roster(configuration.settings.models, keys.dashscope, keys.model_server)


def _models_state(configuration: Configuration) -> object:
    keys = configuration.keys
    return configuration.settings.models.model_dump(), keys.dashscope, keys.model_server


def _weather_state(configuration: Configuration) -> object:
    return configuration.settings.weather.model_dump(), configuration.keys.openweather, configuration.keys.open_meteo
