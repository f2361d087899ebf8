"""Stages a catalog that code has drafted or edited, and a copy of what its owner had."""

import shutil
from itertools import count
from pathlib import Path

from qwen_assistant.errors import ProjectError
from qwen_assistant.files import MAX_CONFIG_BYTES
from qwen_assistant.ingest.catalog_edits import edited_text, outline
from qwen_assistant.sql.catalog.entries import Catalog, read_catalog_file


def write_catalog(text: str, path: Path) -> None:
    if path.write_bytes(text.encode()) > MAX_CONFIG_BYTES:
        raise ProjectError(f"The catalog would pass the limit of {MAX_CONFIG_BYTES:,} bytes. Give fewer tables.")


def stage_edit(file: Path, text: bytes, before: Catalog, after: Catalog, staged: Path) -> None:
    """Writes the edited catalog under `staged`.

    `text` is the file's content, and parses to `before`. Raises ProjectError.
    """
    draft = staged / file.name
    write_catalog(edited_text(text.decode("utf-8-sig"), before, after), draft)
    shutil.copymode(file, draft)
    if outline(read_catalog_file(draft)) != outline(after):
        raise ProjectError(f"{file} cannot be edited safely. Write out the entries that its YAML anchors share.")


def stage_backup(file: Path, staged: Path) -> str:
    """Stages a numbered backup of the file, and returns its name."""
    kept = next(name for n in count(1) if not file.with_name(name := f"{file.name}.{n}.bak").exists())
    shutil.copy(file, staged / kept)
    return kept
