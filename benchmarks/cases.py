"""Scores folders of small files with their questions: python -m benchmarks.cases FOLDER [--recordings DIR]

Each folder holds tables, perhaps docs/, and a case.json with `today` and `checks`. A check has a `question` (asked
after `after`) or an `sql`; the right `rows`, or null where no figure may be given; and perhaps a `text` that the
reply must hold or a `not_text` that it must not. With `--recordings` the stand-in reads the questions, and otherwise
no model does.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from benchmarks import stand_in
from benchmarks.common import drafted_project, read_json, table_of
from benchmarks.stand_in import Recordings
from qwen_assistant import AssistantError, QwenAssistant
from qwen_assistant.answer import to_json_value
from qwen_assistant.batch.scoring import is_right


def verdict_on(check: dict, assistant: QwenAssistant) -> tuple[str, str]:
    if "sql" in check:
        rows = assistant.sql(check["sql"]).rows
        return "right" if is_right(check["rows"], rows, False) else "wrong", str(rows)
    earlier = assistant.ask(check["after"]).conversation_id if "after" in check else None
    answer = assistant.ask(check["question"], earlier)
    if "rows" not in check:
        return "right" if check["text"] in str(answer.to_dict()) else "declined", answer.text
    if not ((table := table_of(answer)) and table.rows):
        return "right" if check["rows"] is None else "declined", answer.text
    is_worded = check.get("text", "") in answer.text and check.get("not_text", "\0") not in answer.text
    is_same = check["rows"] is not None and is_right(check["rows"], to_json_value(table.rows), False, percentages=True)
    return "right" if is_same and is_worded else "wrong", f"{answer.text} {table.sql}"


def verdicts(folder: Path, model: str) -> Iterator[tuple[dict, str, str]]:
    case = read_json(folder / "case.json")
    files = sorted(file for file in folder.iterdir() if file.is_file() and file.name != "case.json")
    try:
        with drafted_project(files, model, case["today"], next(folder.glob("docs"), None)) as project:
            found = [(check, *verdict_on(check, QwenAssistant(project))) for check in case["checks"]]
    except AssistantError as error:
        found = [(check, "failed", str(error)) for check in case["checks"]]
    yield from found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--recordings", type=Path, help="the stand-in's folder, outside the project")
    options = parser.parse_args()
    recordings = Recordings(options.recordings) if options.recordings else None
    tally: Counter[str] = Counter()
    with stand_in.serving(recordings.reply_to) if recordings else nullcontext():
        for folder in sorted(file.parent for file in options.cases.glob("*/case.json")):
            for check, verdict, reply in verdicts(folder, stand_in.MODEL if recordings else "none"):
                tally[verdict] += 1
                if verdict != "right":
                    print(verdict, folder.name, check.get("question") or check["sql"], "->", " ".join(reply.split()))
    print(", ".join(f"{verdict} {tally[verdict]}" for verdict in ("right", "wrong", "declined", "failed")))
    if recordings:
        recordings.write_requests()
        print(f"{len(recordings.missing)} requests have no reply yet.")


if __name__ == "__main__":
    main()
