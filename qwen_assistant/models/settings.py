"""The [models] section of assistant.toml."""

import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from qwen_assistant.files import ConfigSchema
from qwen_assistant.language.words import Language

DASHSCOPE_HOSTS = {
    "beijing": "https://dashscope.aliyuncs.com",
    "singapore": "https://dashscope-intl.aliyuncs.com",
    "us": "https://dashscope-us.aliyuncs.com",
}
# As DashScope's own SDK spells them.
_REGION_CODES = {"beijing": "cn-beijing", "singapore": "ap-southeast-1", "us": "us-east-1"}
# For a key with no workspace. A region that has no host of its own shares Singapore's.
_SHARED_HOSTS = {_REGION_CODES[name]: host for name, host in DASHSCOPE_HOSTS.items()} | {
    "cn-hongkong": "https://cn-hongkong.dashscope.aliyuncs.com",
    "eu-central-1": DASHSCOPE_HOSTS["singapore"],
    "ap-northeast-1": DASHSCOPE_HOSTS["singapore"],
}
DASHSCOPE_REGIONS = [*DASHSCOPE_HOSTS, *_SHARED_HOSTS]
LEAST_CONTEXT_TOKENS = 2048


def checked_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address that starts with http:// or https://")
    return url.rstrip("/")


HttpAddress = Annotated[str, AfterValidator(checked_url)]
DownloadSource = Literal["auto", "huggingface", "modelscope"]


def host_of(url: str) -> str:
    """The part of an address that is safe to show."""
    return urlsplit(url).netloc.rpartition("@")[2]


def without_account(url: str) -> str:
    return urlsplit(url)._replace(netloc=host_of(url)).geturl()


def dashscope_root(url: str) -> str:
    return url.removesuffix("/api/v1").removesuffix("/compatible-mode/v1").removesuffix("/apps/anthropic")


class ModelProfileOverrides(ConfigSchema):
    languages: tuple[Language, ...] | None = None
    tool_calls: Literal["native", "json", "none"] | None = None
    context_tokens: int | None = Field(None, ge=LEAST_CONTEXT_TOKENS)
    weak: bool | None = None
    candidates: int | None = Field(None, ge=1, le=16)


class ModelSettings(ConfigSchema):
    default: str | None = None
    picker: str | None = None
    sql_writer: str | Annotated[list[str], Field(min_length=1, max_length=8)] | None = None
    judge: str | None = None
    summarizer: str | None = None
    base_url: HttpAddress | None = None
    # Other programs read these two variables as well, so they are checked only when DashScope is used.
    dashscope_region: str = "beijing"
    dashscope_workspace: str | None = None
    dashscope_url: HttpAddress | None = None
    dashscope_api: Literal["compatible", "native"] = "compatible"
    timeout_seconds: float | None = Field(None, gt=0, le=3600)
    temperatures: list[Annotated[float, Field(ge=0, lt=2)]] = Field(
        default_factory=lambda: [0.0, 0.188, 0.588], min_length=1, max_length=16
    )
    max_concurrent_requests: int = Field(32, ge=1, le=256)
    max_calls_per_question: int = Field(60, ge=1)
    max_tokens_per_question: int = Field(400_000, ge=1)
    download_from: DownloadSource = "auto"
    profiles: dict[str, ModelProfileOverrides] = Field(default_factory=dict)

    @property
    def dashscope_host(self) -> str:
        """Empty where the region or the workspace names none."""
        if self.dashscope_url:
            return dashscope_root(self.dashscope_url)
        region = _REGION_CODES.get(self.dashscope_region.lower(), self.dashscope_region.lower())
        if not self.dashscope_workspace:
            return _SHARED_HOSTS.get(region, "")
        labels = (self.dashscope_workspace.lower(), region)
        # Anything more could name another host, which would get the key.
        is_safe = all(re.fullmatch(r"[a-z0-9][a-z0-9-]{,62}", label) for label in labels)
        return f"https://{'.'.join(labels)}.maas.aliyuncs.com" if is_safe else ""
