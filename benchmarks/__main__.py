"""Reruns the benchmarks, one after another, each as a process of its own.

Exits 1 if one failed, or if none could run. The figures and their methods are in docs/benchmarks.md.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from benchmarks.suite import Benchmark, suite
from qwen_assistant.project.settings import VARIABLES

CHECKOUT = Path(__file__).resolve().parent.parent
_LINES_OF_A_FAILURE = 15


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path, nargs="?", help="the folder of benchmark data")
    parser.add_argument("--only", metavar="NAME", nargs="+", default=["*"], help="names, globs, accuracy or speed")
    parser.add_argument("--skip", metavar="NAME", nargs="+", default=[], help="the same, to leave out")
    parser.add_argument("--list", action="store_true", help="show each one's command and needs, and run none")
    parser.add_argument("--out", metavar="FOLDER", type=Path, default=CHECKOUT / "benchmarks" / "results")
    return parser


def chosen(kinds: dict[str, list[Benchmark]], only: list[str], skip: list[str]) -> list[Benchmark]:
    """Raises LookupError for a name that fits nothing."""

    def named(pattern: str) -> list[Benchmark]:
        if found := kinds.get(pattern) or [benchmark for benchmark in every if fnmatchcase(benchmark.name, pattern)]:
            return found
        raise LookupError(f"No benchmark is called '{pattern}'. --list shows them.")

    every = [benchmark for benchmarks in kinds.values() for benchmark in benchmarks]
    wanted, unwanted = ([each for pattern in patterns for each in named(pattern)] for patterns in (only, skip))
    return [benchmark for benchmark in every if benchmark in wanted and benchmark not in unwanted]


def arguments_of(benchmark: Benchmark) -> list[str]:
    return ["-m", f"benchmarks.{benchmark.module}", *map(str, benchmark.arguments)]


def command_line(benchmark: Benchmark) -> str:
    variables = [f"{name}={value}" for name, value in benchmark.variables.items()]
    return " ".join([*variables, shlex.join(["python", *arguments_of(benchmark)])])


def described(benchmark: Benchmark) -> str:
    needs = [f"needs {need.what}" if need.is_met() else f"lacks {need}" for need in benchmark.needs]
    return "\n    ".join([benchmark.name, command_line(benchmark), *needs])


def run(benchmark: Benchmark, output: Path) -> int:
    """Away from the caller's settings, keys, .env and stored conversations, any of which would change a figure."""
    inherited = {name: value for name, value in os.environ.items() if name not in VARIABLES and "_API_KEY" not in name}
    with tempfile.TemporaryDirectory() as scratch, output.open("w", encoding="utf-8") as file:
        variables = {
            "PYTHONPATH": os.pathsep.join(filter(None, [str(CHECKOUT), os.environ.get("PYTHONPATH")])),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "QWEN_ASSISTANT_HOME": scratch,
            "TQDM_DISABLE": "1",
        }
        print(f"$ {command_line(benchmark)}", file=file, flush=True)
        return subprocess.call(
            [sys.executable, *arguments_of(benchmark)],
            cwd=scratch,
            env=inherited | variables | benchmark.variables,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )


def attempt(benchmark: Benchmark, out: Path) -> str:
    """Prints how it went, and returns ran, failed or skipped."""
    print(f"{benchmark.name:26}", end="", flush=True)
    if missing := benchmark.missing:
        print(f"skipped: it needs {' and '.join(map(str, missing))}", flush=True)
        return "skipped"
    output, started = out / f"{benchmark.name}.txt", time.monotonic()
    code = run(benchmark, output)
    seconds = time.monotonic() - started
    print(f"FAILED with exit code {code} after {seconds:.0f} s" if code else f"ran in {seconds:.0f} s", flush=True)
    if code:
        lines = output.read_text(encoding="utf-8", errors="replace").splitlines()
        print(*(f"    {line}" for line in lines[-_LINES_OF_A_FAILURE:]), sep="\n", flush=True)
    return "failed" if code else "ran"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = build_parser()
    options = parser.parse_args(arguments)
    if not (options.data.is_dir() if options.data else options.list):
        parser.error("DATA must be a folder. An empty one runs the benchmarks that need no data.")
    try:
        benchmarks = chosen(suite(options.data.resolve() if options.data else Path("DATA")), options.only, options.skip)
    except LookupError as error:
        parser.error(str(error))
    if options.list:
        print("\n".join(map(described, benchmarks)))
        return 0
    options.out.mkdir(parents=True, exist_ok=True)
    counts = Counter(attempt(benchmark, options.out) for benchmark in benchmarks)
    print(f"\n{counts['ran']} ran, {counts['failed']} failed, {counts['skipped']} skipped. Outputs: {options.out}")
    return int(counts["failed"] > 0 or not counts["ran"])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
