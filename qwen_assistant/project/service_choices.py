"""The owner's choice of model and weather service, and the .env variables that record it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, cast, get_args
from urllib.parse import urlsplit

from qwen_assistant.errors import UsageError
from qwen_assistant.language.messages import InvalidInput
from qwen_assistant.models.downloads import check_target
from qwen_assistant.models.models_by_job import DASHSCOPE_MODEL, default_choice
from qwen_assistant.models.settings import DASHSCOPE_HOSTS, checked_url, dashscope_root, without_account
from qwen_assistant.project.service_variables import (
    DASHSCOPE_ADDRESS,
    DASHSCOPE_KEY,
    DASHSCOPE_REGION,
    MODEL,
    OPEN_METEO_KEY,
    SERVER_ADDRESS,
    SERVER_KEY,
    WEATHER,
    WEATHER_KEY,
    ApiKeyVariables,
    EffectiveSettings,
    ServiceEnvironment,
)

MAX_FIELD_CHARACTERS = 2_000

Provider = Literal["dashscope", "openai", "local", "none"]
WeatherService = Literal["openweather", "open-meteo", "offline"]
# None removes a variable.
VariableChanges = dict[str, str | None]

PROVIDER_KEYS: dict[Provider, ApiKeyVariables] = {"dashscope": DASHSCOPE_KEY, "openai": SERVER_KEY}


@dataclass(frozen=True)
class ModelChoice:
    provider: Provider
    name: str = ""
    address: str = ""
    # As typed. Blank keeps the one that there is.
    key: str = field(default="", repr=False)

    @property
    def slot(self) -> ApiKeyVariables | None:
        return PROVIDER_KEYS.get(self.provider)

    def changes(self, variables: ServiceEnvironment) -> VariableChanges:
        """The variables to set or remove for this choice. Raises UsageError."""
        name = _checked_text(self.name) if self.provider != "none" else ""
        if self.slot and not name:
            raise InvalidInput("settings_needs_model")
        if self.provider == "local" and name:
            try:
                check_target(name)
            except (UsageError, OSError, RuntimeError):
                raise InvalidInput("settings_bad_model_file", name=name) from None
        changes: VariableChanges = {MODEL: f"{self.provider}:{name}" if name else self.provider}
        if self.slot:
            changes |= self._address_changes(variables, self.slot)
            changes |= _key_changes(variables, self.slot, self.key, changes, is_needed=self.provider == "dashscope")
        return changes

    def _address_changes(self, variables: ServiceEnvironment, slot: ApiKeyVariables) -> VariableChanges:
        saved = variables.saved()
        earlier = slot.address_in(variables.as_chosen(saved))
        # One that holds a password is shown without it, and stays as it is.
        if earlier and without_account(earlier) == self.address.strip() != earlier:
            return {}
        address = _checked_address(self.address)
        if self.provider == "openai":
            return {SERVER_ADDRESS: address.removesuffix("/chat/completions")}
        address = dashscope_root(address)
        region = next((region for region, host in DASHSCOPE_HOSTS.items() if host == address), None)
        by_region: VariableChanges = {DASHSCOPE_REGION: region, DASHSCOPE_ADDRESS: None}
        is_enough = region and slot.address_in(variables.as_chosen(applied(saved, by_region))) == address
        return by_region if is_enough else by_region | {DASHSCOPE_ADDRESS: address}


@dataclass(frozen=True)
class WeatherChoice:
    service: WeatherService
    key: str = field(default="", repr=False)

    @property
    def slot(self) -> ApiKeyVariables | None:
        return {"openweather": WEATHER_KEY, "open-meteo": OPEN_METEO_KEY}.get(self.service)

    def changes(self, variables: ServiceEnvironment) -> VariableChanges:
        """The variables to set or remove for this choice. Raises UsageError."""
        key = _key_changes(variables, self.slot, self.key, {}, is_needed=self.slot is WEATHER_KEY) if self.slot else {}
        return {WEATHER: self.service, **key}


ServiceChoice = ModelChoice | WeatherChoice


def chosen_model(variables: ServiceEnvironment, provider: Provider | None = None) -> ModelChoice:
    """The saved model, or else the one in use, without its key. With a `provider`, the values so far for that one."""
    settings = variables.as_chosen(variables.saved())
    own, _, name = default_choice(settings.models, variables.configuration().keys.dashscope).partition(":")
    provider = provider or cast(Provider, own if own in get_args(Provider) else "none")
    address = PROVIDER_KEYS[provider].address_in(settings) if provider in PROVIDER_KEYS else None
    usual = DASHSCOPE_MODEL if provider == "dashscope" else ""
    return ModelChoice(provider, name if provider == own else usual, without_account(address or ""))


def chosen_weather(variables: ServiceEnvironment) -> WeatherChoice:
    weather, keys = variables.as_chosen(variables.saved()).weather, variables.configuration().keys
    usual: WeatherService = "open-meteo" if weather.open_meteo_url or keys.open_meteo else "offline"
    return WeatherChoice(weather.service or ("openweather" if keys.openweather else usual))


def on_trial(variables: ServiceEnvironment, choice: ServiceChoice) -> EffectiveSettings:
    """Settings to test a choice exactly as typed, ignoring what would override it once saved. Raises UsageError."""
    settings = variables.as_chosen(applied(variables.saved(), choice.changes(variables)))
    slot = choice.slot
    key = slot and (choice.key.strip() or _key_for(variables, slot, slot.address_in(settings)))
    return EffectiveSettings(settings, {slot.variable: key} if slot and key else {})


def applied(saved: Mapping[str, str], changes: VariableChanges) -> dict[str, str]:
    return {name: value for name, value in {**saved, **changes}.items() if value}


def _key_changes(
    variables: ServiceEnvironment, slot: ApiKeyVariables, typed: str, others: VariableChanges, is_needed: bool
) -> VariableChanges:
    saved, typed = variables.saved(), _checked_text(typed)
    address = slot.address_in(variables.as_chosen(applied(saved, others)))
    if typed:
        if not all("!" <= character <= "~" for character in typed):
            raise InvalidInput("settings_bad_key")
        return {slot.variable: typed, slot.saved_for: address}
    key = _key_for(variables, slot, address)
    if key is None and slot.variable in saved:
        raise InvalidInput("settings_saved_key_is_for_another")
    if key is None and slot.variable in variables.configuration().variables:
        raise InvalidInput("settings_given_key_is_for_another")
    if key is None and is_needed:
        raise InvalidInput("settings_needs_key")
    return {slot.saved_for: address} if key and key == saved.get(slot.variable) else {}


def _key_for(variables: ServiceEnvironment, slot: ApiKeyVariables, address: str | None) -> str | None:
    """The existing key, but only if it is already sent to that address or was saved for it."""
    key, used_at = variables.configuration().key_and_address(slot)
    if key and used_at == address:
        return key
    saved = variables.saved()
    return saved.get(slot.variable) if saved.get(slot.saved_for) == address else None


def _checked_text(text: str) -> str:
    if len(text) > MAX_FIELD_CHARACTERS or not text.strip().isprintable():
        raise InvalidInput("settings_bad_text", limit=f"{MAX_FIELD_CHARACTERS:,}")
    return text.strip()


def _checked_address(text: str) -> str:
    text = _checked_text(text)
    try:
        address = checked_url(text)
    except ValueError:
        address = None
    if not address or any(mark in address for mark in " \\?#") or "@" in urlsplit(address).netloc:
        raise InvalidInput("settings_bad_address")
    return address
