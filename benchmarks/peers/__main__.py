"""Times this assistant beside Vanna and a stock qwen-agent Assistant.

python -m benchmarks.peers [--only NAME...] [--scenarios NAME...]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.peers.arena import open_arena
from benchmarks.peers.entrants import ENTRANTS
from benchmarks.peers.report import report
from benchmarks.peers.scenarios import SCENARIOS, measure
from benchmarks.peers.vanna_environment import vanna_python


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=ENTRANTS, default=list(ENTRANTS), help="the contenders to run")
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument(
        "--vanna-env",
        type=Path,
        default=Path(tempfile.gettempdir()) / "qwen-assistant-vanna",
        metavar="FOLDER",
        help="where Vanna's virtual environment is made, once",
    )
    parser.add_argument("--vanna-unstreamed", action="store_true", help="turn off Vanna's default of streaming")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    pythons = {
        entrant: vanna_python(arguments.vanna_env) if name == "vanna" else Path(sys.executable)
        for name, entrant in ENTRANTS.items()
        if name in arguments.only
    }
    results = {}
    with open_arena(pythons, vanna_streams=not arguments.vanna_unstreamed) as arena:
        for name, scenario in SCENARIOS.items():
            if name in arguments.scenarios:
                print(f"Timing: {scenario.title}", file=sys.stderr)
                results[scenario] = measure(arena, scenario)
    print(report(list(pythons), results))


if __name__ == "__main__":
    main()
