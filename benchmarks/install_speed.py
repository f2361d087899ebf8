"""Times run.py's first install beside that of an earlier commit: python -m benchmarks.install_speed REVISION

Each is a fresh copy with empty caches. A first question follows, which pays for what an installer left uncompiled.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_STEPS = {"install": ["--version"], "first question": ["ask", "How many visitors came last month?", "--model=none"]}


def megabytes(folder: Path) -> float:
    """uv links its cache's files into the environment, so each is counted once."""
    states = (Path(parent, name).lstat() for parent, _, names in os.walk(folder) for name in names)
    return sum({state.st_ino: state.st_size for state in states}.values()) / 1e6


def measure(revision: str, **variables: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        clone, figures = Path(scratch, "clone"), {}
        clone.mkdir()
        archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=clone, check=True)
        places = {name: f"{scratch}/{name}" for name in ("PIP_CACHE_DIR", "UV_CACHE_DIR", "QWEN_ASSISTANT_HOME")}
        environment = os.environ | places | {"PYTHONPATH": ""} | variables
        for step, arguments in _STEPS.items():
            before, began = os.times(), time.perf_counter()
            command = [sys.executable, "run.py", *arguments]
            subprocess.run(command, cwd=clone, env=environment, check=True, capture_output=True)
            figures[f"{step}, s"] = time.perf_counter() - began
            figures[f"{step}, CPU s"] = sum(os.times()[2:4]) - sum(before[2:4])
        return figures | {".venv, MB": megabytes(clone / ".venv"), "with caches, MB": megabytes(Path(scratch))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision")
    earlier = measure(parser.parse_args().revision, PYTHONDONTWRITEBYTECODE="")
    runs = {"earlier": lambda: earlier, "HEAD": lambda: measure("HEAD", PYTHONDONTWRITEBYTECODE="")}
    runs["HEAD, compiling everything"] = lambda: measure("HEAD", PYTHONDONTWRITEBYTECODE="1")
    for name, run in runs.items():
        figures = (f"{what} {value:.0f} ({value / earlier[what]:.2f})" for what, value in run().items())
        print(f"{name}: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
