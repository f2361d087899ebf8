"""The [weather] section of assistant.toml."""

from typing import Literal

from pydantic import Field

from qwen_assistant.errors import UsageError
from qwen_assistant.files import ConfigSchema
from qwen_assistant.language.words import Language, has_han
from qwen_assistant.models.settings import HttpAddress

OPENWEATHER_ADDRESS = "https://api.openweathermap.org"
# Stands for the paid service's three hosts, as the address that a key was saved for.
OPEN_METEO_ADDRESS = "https://customer-api.open-meteo.com"

ServiceName = Literal["openweather", "open-meteo"]


class PlaceSettings(ConfigSchema):
    # The first name in each language is the one that replies use.
    names: list[str] = Field(min_length=1)
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)

    def name_in(self, language: Language) -> str:
        return next((name for name in self.names if has_han(name) == (language == "zh")), self.names[0])


class WeatherSettings(ConfigSchema):
    service: Literal[ServiceName, "offline"] | None = None
    fallback: Literal[ServiceName, "none"] | None = None
    place: PlaceSettings | None = None
    averages: str | None = None
    averages_credit: str | None = None
    openweather_url: HttpAddress | None = None
    open_meteo_url: HttpAddress | None = None
    # For all the requests of one question.
    timeout_seconds: float = Field(8, gt=0, le=120)

    def services(self, has_key: bool, has_open_meteo_key: bool = False) -> list[ServiceName]:
        """In the order in which they are tried. Open-Meteo's terms keep it off unless named, paid or given a URL."""
        if self.service == "offline":
            return []
        if "openweather" in (self.service, self.fallback) and not has_key:
            raise UsageError("The weather service openweather needs a key: set OPENWEATHER_API_KEY.")
        has_open_meteo = has_open_meteo_key or bool(self.open_meteo_url)
        is_enabled: dict[ServiceName, bool] = {"openweather": has_key, "open-meteo": has_open_meteo}
        names = [*filter(None, [self.service]), *(name for name in is_enabled if is_enabled[name])]
        if self.fallback:
            names = names[:1] if self.fallback == "none" else [*names[:1], self.fallback]
        return list(dict.fromkeys(names))
