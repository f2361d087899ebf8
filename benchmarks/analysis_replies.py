"""Asks for analyses in words: python -m benchmarks.analysis_replies --recordings FOLDER [--show]

Each run lists in FOLDER/requests.md the requests that have no reply yet: first the calls, then the drafts. Once a model
has answered them all, the run says how many questions reached the tool, and how many first drafts passed the check.
"""

import argparse
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

from benchmarks.common import read_json
from benchmarks.planted import SALES, TODAY, seeded_sales, write_project
from benchmarks.replies.__main__ import verdict
from benchmarks.stand_in import MODEL, Recordings, Reply, Request, serving
from qwen_assistant import QwenAssistant
from qwen_assistant.answer import AnalysisEvidence
from qwen_assistant.project.project import Project

QUESTIONS = Path(__file__).with_name("analysis_questions.jsonl")


def write_drinks(folder: Path) -> Path:
    """Since August, Leeds sells half as much on the web. September has a good day in York, and a day with no rows."""
    sales = seeded_sales(7, "events", days=440)
    sales.rows = sales.planted({"city": "Leeds", "channel": "web"}, (date(2026, 8, 1), TODAY), 0.5)
    sales.rows = sales.planted({"product": "cocoa"}, (date(2026, 8, 1), TODAY), 0.8)
    sales.rows = sales.planted({"city": "York"}, (date(2026, 9, 3), date(2026, 9, 3)), 2.5)
    rows = sales.rows[~sales.of({}, (date(2026, 9, 9), date(2026, 9, 9)))]
    columns = SALES["columns"] | {
        "units": {"names": ["units sold", "销量"], "measure": "sum"},
        "city": {"names": ["city", "城市"], "values": {"Leeds": ["利兹"], "York": ["约克"]}},
        "channel": {"names": ["channel", "渠道"], "values": {"web": ["网店"], "phone": ["电话"], "counter": ["柜台"]}},
        "product": {"names": ["product", "商品"], "values": {"cocoa": ["可可"], "tea": ["茶"]}},
    }
    mean = {"names": ["amount a sale", "每单金额"], "table": "sales", "sql": "avg(amount)", "unit": "元"}
    catalog = {"version": 2, "tables": {"sales": SALES | {"columns": columns}}, "metrics": {"mean_sale": mean}}
    return write_project(folder, {"sales": rows.assign(units=sales.random.integers(1, 5, len(rows)))}, catalog)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=Path, required=True, help="the stand-in's folder, outside the project")
    parser.add_argument("--show", action="store_true", help="print each reply")
    options = parser.parse_args()
    recordings, questions, counts = Recordings(options.recordings), read_json(QUESTIONS), Counter[str]()
    replies: list[tuple[Request, Reply]] = []

    def reply_to(request: Request) -> Reply:
        # What follows a missing reply is not asked for. A refusal would count against the model in later questions.
        replies.append((request, recordings.reply_to(request) if all(reply for _, reply in replies) else None))
        return replies[-1][1] or ""

    with ExitStack() as stack:
        stack.enter_context(serving(reply_to))
        drinks = write_drinks(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        folders: dict[str, Path | str] = {"drinks": drinks, "highway": "highway", "park": "park"}
        projects = {name: stack.enter_context(closing(Project(own, MODEL, TODAY))) for name, own in folders.items()}
        for line in questions:
            replies.clear()
            project = projects[line["project"]]
            answer = QwenAssistant(project, keeps_history=False).ask(line["question"])
            kinds = {item.kind for item in answer.evidence if isinstance(item, AnalysisEvidence)}
            draft = next((reply for request, reply in replies if "tools" not in request), None)
            rejection = verdict(draft, answer, project)[1] if isinstance(draft, str) else None
            counts["reached the tool"] += bool(kinds)
            counts["with the kind that was meant"] += bool(kinds & set(line["kind"].split()))
            counts["and the first draft passed"] += bool(kinds and draft and not rejection)
            counts["and the model wrote the reply"] += bool(kinds) and answer.written_by == "model"
            if rejection:
                print(f"Rejected: {rejection.sentence!r} -> {rejection}")
            if options.show:
                print(f"> {line['question']}\n{answer.text}\n")
    recordings.write_requests()
    print(*(f"{count} of {len(questions)} {what}" for what, count in counts.items()), sep="\n")
    print(f"{len(recordings.missing)} requests have no reply")


if __name__ == "__main__":
    main()
