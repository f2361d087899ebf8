"""A virtual environment for Vanna, which is no dependency of this project."""

import os
import subprocess
import sys
import venv
from importlib.metadata import version
from pathlib import Path

VANNA = "vanna==2.0.2"
# At our own versions, so that they make no difference.
_SHARED = ("duckdb", "openai", "pandas", "pydantic")


def vanna_python(folder: Path) -> Path:
    python = folder.absolute() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = [VANNA, *(f"{name}=={version(name)}" for name in _SHARED)]
    receipt = folder / "installed.txt"
    if not (python.exists() and receipt.exists() and receipt.read_text().split() == wanted):
        print(f"Installing {VANNA} into {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], stdout=sys.stderr, check=True)
        receipt.write_text("\n".join(wanted))
    return python
