"""The commands that take a file of questions: batch and eval."""

import sys
from argparse import Namespace
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from qwen_assistant.batch.evaluation import evaluate
from qwen_assistant.batch.run import run_batch
from qwen_assistant.batch.workspace import BatchOptions
from qwen_assistant.cli.display import print_json, print_table, printable
from qwen_assistant.errors import one_line


def _sources(options: Namespace) -> BatchOptions:
    return BatchOptions(**{field.name: getattr(options, field.name) for field in fields(BatchOptions)})


def batch(options: Namespace) -> int:
    output = Path(options.output)
    try:
        summary = run_batch(Path(options.questions), output, _sources(options), options.concurrency, options.fresh)
    except KeyboardInterrupt:
        print(f"Finished items are in {output}. Run it again, without --fresh, to go on.", file=sys.stderr)
        raise
    if options.json:
        print_json(asdict(summary))
    else:
        usage = summary.usage
        print(f"Items: {summary.items:,}; success: {summary.successes:,}; error: {summary.errors:,}.", end=" ")
        print(f"Kept from an earlier run: {summary.resumed:,}.")
        print(f"Model calls: {usage.model_calls:,}; tokens: {usage.prompt_tokens + usage.completion_tokens:,}.")
        if summary.errors:
            print("Each error has its reason in the results, under error_message.")
        print(f"Results: {summary.output}\nTraces: {summary.details}")
    if summary.cut_short:
        print(f"Cut short by a failure: {summary.cut_short:,}. Run it again to try those again.", file=sys.stderr)
    return int(summary.cut_short > 0)


def eval(options: Namespace) -> int:
    report = evaluate(Path(options.cases), _sources(options), options.routing_mode, options.concurrency)
    if options.json:
        print_json(report)
    else:
        _print_report(report)
    if report["cut_short"]:
        print(f"Cut short by a failure: {report['cut_short']:,}. The score is lower for it.", file=sys.stderr)
    return int(report["cut_short"] > 0 or not report["total"]["cases"])


def _print_report(report: dict[str, Any]) -> None:
    groups = {"all": report["total"]}
    groups |= {f"method: {name}": tally for name, tally in report["by_method"].items()}
    groups |= {f"kind: {name}": tally for name, tally in report["by_kind"].items() if name != "none"}
    headings = ["", *(key.replace("_", " ") for key in report["total"])]
    print_table(headings, [(name, *tally.values()) for name, tally in groups.items()])
    for case in report["cases"]:
        if case["verdict"] == "wrong":
            lines = [
                f"Wrong: {case['id']} ({case['method']}) {case['question']}",
                f"gold SQL: {case['gold_sql'] or 'none, since no figure may be given'}",
                *([f"gold rows: {case['gold_rows']}"] if case["gold_sql"] else []),
                f"SQL: {case['sql']}",
                f"rows: {case['rows']}",
            ]
            print(printable("\n" + "\n  ".join(one_line(line, limit=600) for line in lines)))
    for case in report["cases"]:
        if case["verdict"] == "not_scored":
            print(printable(f"\nNot scored: {case['id']}. {case['reason']}"))
