"""Makes a project from a user's tables and documents."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Unpack

from filelock import FileLock, Timeout

from qwen_assistant.errors import AssistantError, ProjectError, UsageError, one_line
from qwen_assistant.files import replace_file
from qwen_assistant.ingest.drafting.catalog_text import catalog_text
from qwen_assistant.ingest.drafting.draft import CatalogDraft, draft_catalog
from qwen_assistant.ingest.loading import load
from qwen_assistant.ingest.options import ReadOptionKeywords, ReadOptions
from qwen_assistant.ingest.sources.copying import find_sources
from qwen_assistant.ingest.sources.destination import open_destination
from qwen_assistant.permissions import tighten
from qwen_assistant.project.catalog_staging import write_catalog
from qwen_assistant.project.documents_location import path_from
from qwen_assistant.project.region import DEFAULT_REGION, ProjectRegion, region_for
from qwen_assistant.project.settings import SETTINGS_FILE, SETTINGS_VERSION
from qwen_assistant.sql.catalog.aggregation_rules import AggregationRule, rules_in
from qwen_assistant.sql.catalog.entries import CATALOG_FILE, Catalog
from qwen_assistant.sql.engines.address import is_server_url, read_address

Location = str | os.PathLike[str]

DATABASE_FILE = "tables.duckdb"
_MAX_ROWS_TO_INDEX_AT_ONCE = 1_000_000
_SCRATCH_PREFIX = ".qwen-assistant-init-"


@dataclass(frozen=True)
class NewProject:
    """What `create_project` made and inferred. It can be passed wherever its folder's path is wanted."""

    folder: Path
    # Each table's number of rows.
    tables: dict[str, int] = field(default_factory=dict)
    inferred_joins: list[str] = field(default_factory=list)
    standing_filters: dict[str, str] = field(default_factory=dict)
    documents: Path | None = None
    notes: list[str] = field(default_factory=list)
    time_zone: str = DEFAULT_REGION.time_zone
    # How its measures were found to add up.
    totals: list[AggregationRule] = field(default_factory=list)
    country: str = DEFAULT_REGION.country

    def __fspath__(self) -> str:
        return str(self.folder)


def create_project(
    folder: Location,
    db: Sequence[Location] | Location = (),
    docs: Location | None = None,
    *,
    country: str | None = None,
    time_zone: str | None = None,
    **options: Unpack[ReadOptionKeywords],
) -> NewProject:
    """Copies the files of `db` or links to its server, and drafts a catalog. `folder` is new or empty.

    A `country` or `time_zone` that is left out follows from the other, and else from the machine.
    """
    target = Path(os.path.realpath(Path(folder).expanduser()))
    locations, reading = as_locations(db), ReadOptions(**options)
    region = region_for(country, time_zone)
    zone = region.time_zone
    url = _server_among(locations)
    sources = [] if url else find_sources(locations, reading)
    documents = None if docs is None else _documents_folder(docs, target)
    if not locations and not documents:
        raise UsageError("A project needs tables (--db), documents (--docs) or both.")
    draft, database = CatalogDraft(Catalog(), {}, []), {}
    notes: list[str] = []
    with _building(target) as scratch:
        if url:
            # Here, so that `import` does not wait for the servers' modules.
            from qwen_assistant.project.server_link import draft_from_server

            draft, notes = draft_from_server(url, scratch, zone)
            # Without the password, so that assistant.toml can be shared.
            database = {"url": str(read_address(url))}
        elif sources:
            with open_destination(scratch / DATABASE_FILE, zone, reading) as destination:
                tables = [loaded.table for loaded in load(sources, destination, project=target)]
                draft, notes = draft_catalog(tables, destination.run), destination.notes
            database = {"path": DATABASE_FILE}
        write_catalog(catalog_text(draft.catalog), scratch / CATALOG_FILE)
        settings = _settings_text(target.name, region, database, path_from(target, documents) if documents else None)
        (scratch / SETTINGS_FILE).write_text(settings, "utf-8")
    index_values(target, sum(draft.row_counts.values()) if sources else 0)
    notes += index_documents(target) if documents else []
    filters = {name: table.standing_filter for name, table in draft.catalog.tables.items() if table.standing_filter}
    joins, totals = list(map(str, draft.inferred_joins)), rules_in(draft.catalog)
    return NewProject(target, draft.row_counts, joins, filters, documents, notes, zone, totals, region.country)


def create_empty_project(folder: Path, name: str, region: ProjectRegion) -> None:
    """Creates a project with no tables or documents yet."""
    with _building(folder) as scratch:
        write_catalog(catalog_text(Catalog()), scratch / CATALOG_FILE)
        (scratch / SETTINGS_FILE).write_text(_settings_text(name, region, {}, None), "utf-8")


def _server_among(locations: Sequence[Location]) -> str | None:
    urls = [location for location in locations if isinstance(location, str) and is_server_url(location)]
    if not urls:
        return None
    read_address(urls[0])
    if len(locations) > 1:
        raise UsageError("A server's tables stay on it, so its URL must be the only --db. Make a project for each.")
    return urls[0]


def as_locations(given: Sequence[Location] | Location) -> Sequence[Location]:
    return [given] if isinstance(given, str | os.PathLike) else given


def index_values(folder: Path, rows_copied: int) -> None:
    """Builds the index of stored values. After a large import, that is left to the first question."""
    if rows_copied > _MAX_ROWS_TO_INDEX_AT_ONCE:
        return
    from qwen_assistant.project.project import Project

    # The project is made already. If this fails, its first question tries again and says why.
    with suppress(AssistantError), closing(Project(folder)) as project:
        if database := project.database:
            database.build_index()


def index_documents(folder: Path) -> list[str]:
    from qwen_assistant.project.project import Project

    try:
        with closing(Project(folder)) as project:
            assert project.library
            changes = project.library.update()
    except AssistantError as error:
        return [f"The documents are not indexed yet: {error}"]
    return [*changes.notices, changes.summary]


def _documents_folder(docs: Location, target: Path) -> Path:
    folder = Path(os.path.realpath(Path(docs).expanduser()))
    if not os.fspath(docs) or not os.path.isdir(folder):  # noqa: PTH112 - False for a name that is too long
        raise UsageError(f"The documents folder '{one_line(os.fspath(docs))}' does not exist, or is a file.")
    if target.is_relative_to(folder):
        raise UsageError(f"The project cannot lie inside its documents folder, {folder}. Choose another place for it.")
    return folder


def _require_vacant(target: Path) -> None:
    if (target / SETTINGS_FILE).exists():
        raise UsageError(f"{target} is already a project. Choose another folder, or remove this one first.")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UsageError(f"{target} exists and is not an empty folder. Choose a new one.")


@contextmanager
def _building(target: Path) -> Iterator[Path]:
    """Yields a scratch folder beside the nearest existing part of `target`, and moves it there once complete."""
    try:
        _require_vacant(target)
        parent = next(parent for parent in target.parents if parent.exists())
        _clear_abandoned(parent)
        with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=parent) as scratch, FileLock(f"{scratch}/lock"):
            built = Path(scratch, "project")
            built.mkdir()
            yield built
            _require_vacant(target)
            tighten([built, target])
            if target.exists():
                # It may be a shell's working directory, so it is filled, not replaced. The settings make it a project.
                for file in sorted(built.iterdir(), key=lambda file: file.name == SETTINGS_FILE):
                    shutil.move(file, target / file.name)
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                replace_file(built, target)
    except OSError as error:
        raise ProjectError(f"The project cannot be made at {one_line(target)}: {error.strerror or error}.") from None


def _clear_abandoned(parent: Path) -> None:
    """Removes scratch folders that killed runs left. A run still in progress holds its folder's lock."""
    for built in parent.glob(f"{_SCRATCH_PREFIX}*/project"):
        with suppress(Timeout, OSError):
            with FileLock(built.with_name("lock"), timeout=0):
                pass
            shutil.rmtree(built.parent, ignore_errors=True)


def _settings_text(name: str, region: ProjectRegion, database: dict[str, str], documents: str | None) -> str:
    def string(text: object) -> str:
        # A JSON string is a TOML string too.
        return json.dumps(str(text), ensure_ascii=False)

    text = f"version = {SETTINGS_VERSION}\nname = {string(name)}\n"
    text += f"country = {string(region.country)}\ntime_zone = {string(region.time_zone)}\n"
    for key, value in database.items():
        text += f"\n[database]\n{key} = {string(value)}\n"
    if documents:
        text += f"\n[documents]\nfolder = {string(documents)}\n"
    return text
