"""Tries a model or a weather service that has not been saved yet."""

from contextlib import closing, suppress
from dataclasses import replace

from qwen_assistant.diagnosis import DiagnosticOutcome, try_model, try_weather
from qwen_assistant.models.server_models import models_at, with_api_path
from qwen_assistant.models.settings import without_account
from qwen_assistant.project.project import Project
from qwen_assistant.project.reloading_services import models_by_job_for
from qwen_assistant.project.service_choices import ModelChoice, WeatherChoice, on_trial
from qwen_assistant.weather.report import WeatherReporter
from qwen_assistant.weather.settings import PlaceSettings

_HOSTED_SECONDS = 20
# A service can be tried before there is a place.
_ANY_PLACE = PlaceSettings(names=["Greenwich"], latitude=51.48, longitude=0)


def try_model_choice(project: Project, choice: ModelChoice) -> DiagnosticOutcome:
    """Raises AssistantError."""
    trial = on_trial(project.service_variables, choice)
    models = trial.settings.models
    if choice.provider != "local":
        models.timeout_seconds = models.timeout_seconds or _HOSTED_SECONDS
    elif project.models_by_job.choices["picker"] == models.default:
        # A second copy would take as much memory again.
        return try_model(project, project.models_by_job, "picker")
    with closing(models_by_job_for(trial)) as models_by_job:
        return try_model(project, models_by_job, "picker")


def list_models(project: Project, server: ModelChoice) -> tuple[str, list[str]]:
    """The address of the server's API, and its models. Raises AssistantError."""
    typed = server.address.strip()
    with suppress(ValueError):  # refused below, with its cause
        typed = with_api_path(typed if "://" in typed else f"http://{typed}")
    trial = on_trial(project.service_variables, replace(server, name="any", address=typed))
    address = str(trial.settings.models.base_url)
    return without_account(address), models_at(address, trial.keys.model_server)


def weather_reporter_for(project: Project, choice: WeatherChoice) -> WeatherReporter:
    """A weather client for the chosen service alone, with no fallback. Raises UsageError."""
    trial = on_trial(project.service_variables, choice)
    settings = trial.settings.weather.model_copy(update={"fallback": "none", "averages": None})
    return WeatherReporter(
        settings, trial.keys.openweather, project.clock.zone, project.own_folder, trial.keys.open_meteo
    )


def try_weather_choice(project: Project, choice: WeatherChoice, place: PlaceSettings | None) -> DiagnosticOutcome:
    """Raises UsageError."""
    return try_weather(project, weather_reporter_for(project, choice), place or _ANY_PLACE)
