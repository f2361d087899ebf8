"""The [weather] section of assistant.toml."""

from typing import Literal

from pydantic import Field

from qwen_assistant.files import Schema
from qwen_assistant.language.words import Language, has_han
from qwen_assistant.models.settings import HttpAddress


class Place(Schema):
    # The first name in each language is the one that replies use.
    names: list[str] = Field(min_length=1)
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)

    def name_in(self, language: Language) -> str:
        return next((name for name in self.names if has_han(name) == (language == "zh")), self.names[0])


class WeatherSettings(Schema):
    # Left out: openweather if it has a key, else offline.
    service: Literal["openweather", "offline"] | None = None
    place: Place | None = None
    averages: str | None = None
    averages_credit: str | None = None
    openweather_url: HttpAddress | None = None
    open_meteo_url: HttpAddress | None = None
    timeout_seconds: float = Field(5, gt=0, le=120)
