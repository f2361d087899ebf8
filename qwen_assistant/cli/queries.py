"""The commands that answer once: ask, sql and search."""

from argparse import Namespace
from dataclasses import asdict

from qwen_assistant.answer import to_text
from qwen_assistant.assistant import QwenAssistant
from qwen_assistant.cli.display import print_evidence, print_json, print_reply, print_table, print_trace, printable

# Laying out a table takes a millisecond a row.
_MAX_ALIGNED_ROWS = 1_000


def open_assistant(options: Namespace) -> QwenAssistant:
    return QwenAssistant.open(options.project, model=options.model, today=options.today, role=options.role)


def ask(options: Namespace) -> int:
    with open_assistant(options) as assistant:
        events = assistant.stream(options.question, options.conversation, options.routing_mode, options.careful)
        answer = print_reply(events, options.json)
    if not options.json:
        print_evidence(answer, with_sql=True)
        if options.trace:
            print_trace(answer)
    return int(answer.status == "failed")


def sql(options: Namespace) -> int:
    with open_assistant(options) as assistant:
        result = assistant.sql(options.query)
    if options.json:
        print_json(result.to_dict())
    elif len(result.rows) <= _MAX_ALIGNED_ROWS:
        print_table(result.columns, result.rows)
    else:
        for row in (result.columns, *result.rows):
            print("\t".join(printable(to_text(value)).replace("\t", "\\t").replace("\n", "\\n") for value in row))
    return 0


def search(options: Namespace) -> int:
    with open_assistant(options) as assistant:
        passages = assistant.search(options.query, options.k)
    if options.json:
        print_json({"passages": [asdict(passage) for passage in passages]})
    else:
        found = (f"[{n}] {passage.citation}\n{passage.text}" for n, passage in enumerate(passages, 1))
        print(printable("\n\n".join(found)) or "No passages found.")
    return 0
