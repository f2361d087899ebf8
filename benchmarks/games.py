"""Runs `batch` on the competition's files with a scripted model: python -m benchmarks.games FOLDER

It measures the plumbing, and not any model's SQL. The script replies with an item's golden query, or with a count.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from qwen_agent.utils.tokenization_qwen import count_tokens

from benchmarks.common import read_json
from qwen_assistant.batch.output_columns import output_list
from qwen_assistant.models.profiles import ModelProfile
from qwen_assistant.sql.generation.prompt_builder import prompt_tokens
from tests.support.batch_model import BatchModel


def scripted_sql(item: dict) -> str:
    if item.get("golden_sql"):
        return item["sql"]
    listed = output_list(item["question"], [])
    counts = ", ".join(f"count(*) as `{name}`" for name in (listed.columns if listed else ["n"]))
    return f"select {counts} from {item['table_list'][0]}"


def run_batch(folder: Path, model: BatchModel) -> tuple[list[dict], list[dict]]:
    """The output's entries, and each item's details."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out.json")
        command = [sys.executable, "-m", "qwen_assistant", "batch", folder / "questions.json", "-o", output]
        command += ["--schema", folder / "schema.json", "--knowledge", folder / "common_knowledge.md"]
        command += ["--dialect", "starrocks", "--model", "openai:scripted"]
        variables = {"QWEN_ASSISTANT_BASE_URL": f"{model.url}/v1", "QWEN_ASSISTANT_API_KEY": "scripted"}
        subprocess.run(command, env=os.environ | variables, stdout=subprocess.DEVNULL, check=False)
        return read_json(output), list(map(read_json, Path(scratch, "out.json.details").glob("*.json")))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds questions.json, schema.json and common_knowledge.md")
    folder = parser.parse_args().folder
    items = read_json(folder / "questions.json")
    with BatchModel({item["question"].strip(): scripted_sql(item) for item in items}) as model:
        entries, details = run_batch(folder, model)
    in_order = [entry["sql_id"] for entry in entries] == [item["sql_id"] for item in items]
    golden = [item["golden"]["runs"] for item in details if item["golden"]]
    golden_count = sum(bool(item.get("golden_sql")) for item in items)
    largest = max(sum(map(count_tokens, texts)) for _, texts in model.requests)
    budget = prompt_tokens(ModelProfile())
    for entry in entries:
        if entry["status"] == "error":
            print(f"{entry['sql_id']}: {entry['error_message']}")
    print(f"entries: {len(entries)} of {len(items)}, {'in' if in_order else 'out of'} order")
    print(f"successes: {sum(entry['status'] == 'success' for entry in entries)}")
    print(f"output lists enforced: {sum(bool(output_list(item['question'], [])) for item in items)}")
    print(f"golden queries that pass the guard and run: {sum(golden)} of {golden_count}")
    print(f"largest of {len(model.requests):,} prompts: {largest:,} tokens, against a budget of {budget:,}")
    return int(not in_order or sum(golden) < golden_count or largest > budget)


if __name__ == "__main__":
    sys.exit(main())
