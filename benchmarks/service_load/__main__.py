"""Runs both trials and prints their figures. Exits 1 if any reply was wrong."""

import argparse
import math
import statistics
import sys

from benchmarks import service_load
from benchmarks.service_load.stage import Tally, staged
from benchmarks.service_load.trials import Crowd, Hang, crowd, hang

MODEL_SECONDS = 0.2
STUCK_QUESTIONS = 100
PROBE_ROUNDS = 30


def main() -> int:
    parser = argparse.ArgumentParser(description=service_load.__doc__)
    parser.add_argument("--requests", type=int, default=5_000)
    parser.add_argument("--users", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 2 <= options.users <= options.requests:
        parser.error("There must be at least two users, and a request for each.")
    with staged(MODEL_SECONDS) as stage:
        busy = crowd(stage, options.users, options.requests, options.seed)
        _print_crowd(busy, options.users)
        hung = hang(stage, STUCK_QUESTIONS, PROBE_ROUNDS, options.seed)
        _print_hang(hung)
    tallies = (busy.tally, hung.before, hung.during, hung.stuck, hung.after)
    violations = [(kind, cases) for tally in tallies for kind, cases in tally.violations.items()]
    for kind, cases in violations:
        print(f"\n{kind}: {len(cases):,}, such as", *cases[:3], sep="\n  ")
    print("\nFAILED" if violations else "\nNo violation.")
    return int(bool(violations))


def _print_crowd(result: Crowd, users: int) -> None:
    tally, total = result.tally, result.tally.statuses.total()
    print(f"{users} users, {total:,} requests in {result.seconds:.0f} s: {total / result.seconds:.0f} a second")
    print(f"Statuses: {_statuses(tally)}\n")
    for kind, cases in tally.faults.items():
        print(f"{kind:40}{len(cases):7,}")
    print()
    for what, count in tally.counts.items():
        print(f"{what:40}{count:7,}{count / tally.counts['answers']:7.0%}")
    print(f"\n{'Latency, ms':32}  count median    p95    max")
    every = [seconds for of_a_kind in tally.seconds.values() for seconds in of_a_kind]
    for kind, seconds in [("all", every), *sorted(tally.seconds.items())]:
        print(f"{kind:32}{_latencies(seconds)}")
    print("\nResident MB after   server children    all")
    for count, (server, children) in sorted(result.memory.items()):
        print(f"{count:17,}{server:9.0f}{children:9.0f}{server + children:7.0f}", flush=True)


def _print_hang(result: Hang) -> None:
    print(f"\nThe model hangs, with {STUCK_QUESTIONS} questions that need it.")
    print("Still under way after", "; ".join(f"{kind}: {count}" for kind, count in result.under_way.items()))
    print(f"Their statuses in the end: {_statuses(result.stuck)}")
    print(f"\n{'Latency, ms':32}  count median    p95    max")
    for kind in result.before.seconds:
        for when, tally in (("before", result.before), ("during", result.during), ("after", result.after)):
            print(f"{f'{kind}, {when}':32}{_latencies(tally.seconds[kind])}")


def _statuses(tally: Tally) -> str:
    return ", ".join(f"{count:,} x {status}" for status, count in sorted(tally.statuses.items()))


def _latencies(seconds: list[float]) -> str:
    p95 = sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]
    return f"{len(seconds):7,}" + "".join(f"{s * 1000:7,.0f}" for s in (statistics.median(seconds), p95, max(seconds)))


if __name__ == "__main__":
    sys.exit(main())
