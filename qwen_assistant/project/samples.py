"""Builds a sample into a project folder of its own, one for each "today"."""

import hashlib
import logging
import shutil
from datetime import date
from pathlib import Path

import platformdirs

from qwen_assistant.errors import UsageError
from qwen_assistant.files import exclusively, replacing
from qwen_assistant.language.calendar import each_day
from qwen_assistant.permissions import make_private_folder
from qwen_assistant.project.settings import SETTINGS_FILE, ProjectSettings

log = logging.getLogger(__name__)

DEFAULT_SAMPLE = "park"
_PACKAGE = Path(__file__).parent.parent
_IN_CHECKOUT = not (_PACKAGE / "sample_db").is_dir()
_SOURCES = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "sample_db"
_YEARS = range(2005, 2100)
# Rows start here, but never fewer than three whole years back, nor more than eight.
_USUAL_FIRST_YEAR = 2023
# Other processes may still be reading another day's build.
_BUILDS_KEPT = 4


def sample_names() -> list[str]:
    return sorted(file.parent.name for file in _SOURCES.glob(f"*/{SETTINGS_FILE}"))


def home_folder(variables: dict[str, str]) -> Path:
    if chosen := variables.get("QWEN_ASSISTANT_HOME"):
        return Path(chosen).expanduser().absolute()
    return _PACKAGE.parent / "indexes" if _IN_CHECKOUT else platformdirs.user_data_path("qwen-assistant")


def source_folder(name: str) -> Path:
    return _SOURCES / name


def build_sample(name: str, settings: ProjectSettings, today: date, home: Path) -> Path:
    """The sample's project folder, with rows up to the day before `today`."""
    if today.year not in _YEARS:
        raise UsageError(f"The samples can be built for the years {_YEARS[0]} to {_YEARS[-1]}, not {today.year}.")
    assert settings.database and settings.database.path
    folder = home / name / f"{today}.{_fingerprint(name)}"
    database = folder / settings.database.path
    if database.is_file():
        return folder
    make_private_folder(folder.parent)
    with exclusively(folder.parent):
        if not database.is_file():
            log.info("Building the sample '%s' from invented data.", name)
            with replacing(folder) as draft:
                shutil.copytree(source_folder(name), draft, ignore=shutil.ignore_patterns("*.sql"))
                _invent_rows(name, draft / settings.database.path, settings.time_zone, today)
            builds = sorted(folder.parent.glob("????-??-??.*"), key=lambda build: build.stat().st_mtime, reverse=True)
            for outdated in builds[_BUILDS_KEPT:]:
                shutil.rmtree(outdated, ignore_errors=True)
    return folder


def _scripts(name: str) -> list[Path]:
    return [_SOURCES / "randomness.sql", source_folder(name) / "schema.sql", source_folder(name) / "rows.sql"]


def _fingerprint(name: str) -> str:
    files = {*_scripts(name), *(file for file in source_folder(name).rglob("*") if file.is_file())}
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:8]


def _invent_rows(name: str, database: Path, time_zone: str, today: date) -> None:
    import duckdb
    import holidays

    from qwen_assistant.ingest.sources.destination import writing

    first_year = min(max(_USUAL_FIRST_YEAR, today.year - 8), today.year - 3)
    china = holidays.country_holidays("CN", years=range(first_year, today.year + 1))
    days = each_day(date(first_year, 1, 1), today)[:-1]
    calendar = ", ".join(f"('{day}'::DATE, {day in china}, {china.is_working_day(day)})" for day in days)
    try:
        with writing(duckdb.connect(database), time_zone) as connection:
            connection.execute(f"CREATE TEMP TABLE calendar (day, is_holiday, is_workday) AS VALUES {calendar}")
            for script in _scripts(name):
                connection.execute(script.read_text(encoding="utf-8"))
    except duckdb.IOException as error:
        raise OSError(str(error)) from None
