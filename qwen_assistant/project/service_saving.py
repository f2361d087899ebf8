"""Saves the owner's choice of model or weather service in .env, and removes a key."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from qwen_assistant.errors import UsageError
from qwen_assistant.files import exclusively
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.project.env_file import ENV_FILE, change_env_file
from qwen_assistant.project.reloading_services import models_by_job_for
from qwen_assistant.project.service_choices import ServiceChoice, VariableChanges, applied, chosen_model, chosen_weather
from qwen_assistant.project.service_variables import (
    KEY_SLOTS,
    MODEL,
    OPEN_METEO_KEY,
    SERVER_KEY,
    WEATHER,
    WEATHER_KEY,
    ApiKeyVariables,
    EffectiveSettings,
    ServiceEnvironment,
)


def save_choice(variables: ServiceEnvironment, choice: ServiceChoice) -> bool:
    """Saves the choice, and returns False if a flag or variable overrides it. Raises UsageError, and saves nothing."""
    with _editing(variables):
        changes = choice.changes(variables)
        after = variables.configuration(applied(variables.saved(), changes))
        if any(_is_misdirected(variables, slot, after, changes) for slot in KEY_SLOTS):
            raise InvalidInput("settings_given_key_is_for_another")
        if not _is_usable(after, of_weather=WEATHER in changes):
            raise InvalidInput("settings_unusable")
        _write(variables, changes)
    return all(after.variables.get(name) == value for name, value in changes.items() if variables.overrider(name))


def remove_key(variables: ServiceEnvironment, slot: ApiKeyVariables) -> bool:
    """Removes a key, and returns whether its service had to be switched off. Raises UsageError, and changes nothing."""
    of_weather = slot in (WEATHER_KEY, OPEN_METEO_KEY)
    with _editing(variables):
        saved = variables.saved()
        changes: VariableChanges = dict.fromkeys((slot.variable, slot.saved_for))
        # A key from the current folder's .env may come to light, which was never meant for the saved address.
        if is_misdirected := _is_misdirected(
            variables, slot, variables.configuration(applied(saved, changes)), changes
        ):
            changes |= dict.fromkeys(slot.address_variables)
        after = variables.configuration(applied(saved, changes))
        chosen = chosen_weather(variables) if of_weather else chosen_model(variables)
        # Only a server of the owner's own may do without one. Open-Meteo would turn free, and non-commercial.
        lacks_key = slot.variable not in after.variables and slot is not SERVER_KEY
        is_stranded = chosen.slot is slot and (is_misdirected or lacks_key)
        if is_switched_off := is_stranded or not _is_usable(after, of_weather):
            changes |= {WEATHER: "offline"} if of_weather else {MODEL: "none"}
        if not _is_usable(variables.configuration(applied(saved, changes)), of_weather):
            raise InvalidInput("settings_key_is_needed")
        _write(variables, changes)
    return is_switched_off


def _is_misdirected(
    variables: ServiceEnvironment, slot: ApiKeyVariables, after: EffectiveSettings, changes: VariableChanges
) -> bool:
    """Whether a key that was not just typed would go to an address that it has not been going to."""
    key, address = after.key_and_address(slot)
    saved = applied(variables.saved(), changes)
    allowed = (
        variables.configuration().key_and_address(slot),
        variables.configuration({}).key_and_address(slot),
        (saved.get(slot.variable), saved.get(slot.saved_for)),
    )
    return key is not None and (key, address) not in allowed


def _is_usable(configuration: EffectiveSettings, of_weather: bool) -> bool:
    try:
        if of_weather:
            configuration.settings.weather.services(bool(configuration.keys.openweather))
        else:
            models_by_job_for(configuration).close()
    except UsageError:
        return False
    return True


@contextmanager
def _editing(variables: ServiceEnvironment) -> Iterator[None]:
    folder = variables.file.parent
    try:
        with exclusively(folder):
            yield
    except OSError as error:
        raise InvalidInput("cannot_save_in", folder=folder, cause=error.strerror or error) from None


def _write(variables: ServiceEnvironment, changes: VariableChanges) -> None:
    # So that a project that is put under git leaves its keys behind.
    with suppress(FileExistsError), variables.file.with_name(".gitignore").open("x") as ignored:
        ignored.write(f"{ENV_FILE}\n")
    change_env_file(variables.file, changes)
