"""Ten sample questions through a real Ollama that serves SmolLM3, and prompts that are beyond its context.

python -m benchmarks.ollama [--only questions|context] [--threads N]

It starts the `ollama` on the PATH on a free loopback port, with a model folder of its own, and ends it afterwards.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import requests
import tenacity

from benchmarks.common import table_of
from qwen_assistant import QwenAssistant
from qwen_assistant.diagnosis import try_model
from qwen_assistant.models.backend import PromptTruncated
from qwen_assistant.models.chat_model import conversation
from qwen_assistant.models.downloads import STAND_BY
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.project import Project

MODEL = "smollm3:3b"
TODAY = "2026-04-15"
# Like SmolLM3's own template, and like Qwen3's on Ollama, it thinks unless it is told not to.
_TEMPLATE = """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ end }}<|im_start|>assistant
{{ if and $.IsThinkSet (not $.Think) }}<think>

</think>
{{ end }}"""
_MARCH = "BETWEEN '2026-03-01' AND '2026-03-31'"
# Each with its tool, and for the tables a query whose one figure the answer must hold. Model-labelled.
QUESTIONS = [
    ("2026年3月一共来了多少游客？", "sql_tool", f"SELECT count(*) FROM visit_flow WHERE visit_date {_MARCH}"),
    (
        "How many visits were there on 2026-04-05?",
        "sql_tool",
        "SELECT count(*) FROM visit_flow WHERE visit_date = '2026-04-05'",
    ),
    ("昨天的入园人次是多少？", "sql_tool", "SELECT count(*) FROM visit_flow WHERE visit_date = '2026-04-14'"),
    (
        "How many visits were there in 2025?",
        "sql_tool",
        "SELECT count(*) FROM visit_flow WHERE year(visit_date) = 2025",
    ),
    ("园区一共有多少个游乐项目？", "sql_tool", "SELECT count(*) FROM rides"),
    ("可以带宠物入园吗？", "rag_tool", None),
    ("门票可以退吗？", "rag_tool", None),
    ("明天天气怎么样？", "weather_tool", None),
    ("Will it rain on Saturday?", "weather_tool", None),
    ("预计下周六有多少游客？", "forecast_tool", None),
]
_SHORT_CONTEXT = 256
# Each is the system's message and the turns after it, and whether it is beyond the short context.
PROMPTS = {
    "that fits": (["word " * 100, "Say OK."], False),
    "that fits, with earlier turns": (["word " * 100, "other " * 90, "OK.", "Say OK."], False),
    "whose start is cut": (["word " * 400, "Say OK."], True),
    "that loses a short earlier turn": (["word " * 210, "other " * 40, "OK.", "Say OK."], True),
}


@contextmanager
def ollama(context: int | None, threads: int) -> Iterator[None]:
    """Meanwhile, `openai:MODEL` reaches it. With no `context`, it has Ollama's default."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{free.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as folder:
        variables = {"PATH": os.environ["PATH"], "HOME": folder, "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
        # A slot each keeps the picker's prompt and the summarizer's in the cache.
        variables |= {"OLLAMA_NUM_PARALLEL": "2"}
        variables |= {"OLLAMA_CONTEXT_LENGTH": str(context)} if context else {}
        quiet = {"env": variables, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        recipe = Path(folder, "Modelfile")
        parameters = f"PARAMETER stop <|im_end|>\nPARAMETER num_thread {threads}"
        recipe.write_text(f'FROM {STAND_BY.ready()}\nTEMPLATE """{_TEMPLATE}"""\n{parameters}\n')
        with subprocess.Popen(["ollama", "serve"], **quiet) as server:
            try:
                ask = tenacity.Retrying(stop=tenacity.stop_after_delay(60), wait=tenacity.wait_fixed(0.5))
                version = ask(requests.get, f"http://{host}/api/version", timeout=5).json()["version"]
                subprocess.run(["ollama", "create", MODEL, "-f", recipe], check=True, **quiet)
                print(f"Ollama {version}, context {context or 'as by default'}", flush=True)
                os.environ["QWEN_ASSISTANT_BASE_URL"] = f"http://{host}/v1"
                yield
            finally:
                server.terminate()


def questions(threads: int) -> bool:
    """`llm_only`, so that neither a verified query nor the rules can answer in the model's place."""
    through = routed = right = 0
    with ollama(None, threads), QwenAssistant.open("park", model=f"openai:{MODEL}", today=TODAY) as assistant:
        for question, tool, gold in QUESTIONS:
            started = time.monotonic()
            answer = assistant.ask(question, routing_mode="llm_only")
            tools, table = [item.tool for item in answer.evidence], table_of(answer)
            went_through = answer.usage.model_calls > 0 and answer.status != "failed" and not answer.notices
            through, routed = through + went_through, routed + (tool in tools)
            right += bool(gold and table and [*table.rows][:1] and assistant.sql(gold).rows[0][0] in table.rows[0])
            print(f"{time.monotonic() - started:4.0f} s  {answer.status}  {tools}  {question}")
            print(f"        {' '.join(answer.text.split())[:200]} {' '.join(answer.notices)}", flush=True)
        with closing(Project("park", f"openai:{MODEL}", TODAY)) as project:
            print(f"doctor: {try_model(project, project.models_by_job, 'picker').detail}")
    with_gold = sum(gold is not None for *_, gold in QUESTIONS)
    print(f"End to end: {through} of {len(QUESTIONS)}. Right tool: {routed}. Right figure: {right} of {with_gold}.")
    # A low score is no failure.
    return through > 0


def context(threads: int) -> bool:
    told_right = 0
    with ollama(_SHORT_CONTEXT, threads), closing(Project("park", f"openai:{MODEL}", TODAY)) as project:
        for name, (messages, is_beyond) in PROMPTS.items():
            shown, verdict = "", "used"
            try:
                model = project.models_by_job.model("summarizer", QuestionUsageTracker())
                for shown in model.write(conversation(*messages), max_tokens=4):  # noqa: B007
                    pass
            except PromptTruncated as error:
                verdict = f"not used. {error}"
            told_right += (verdict != "used" and not shown) if is_beyond else verdict == "used"
            print(f"A prompt {name}: {verdict}", flush=True)
    print(f"Told right: {told_right} of {len(PROMPTS)}.")
    return told_right == len(PROMPTS)


def main() -> None:
    parts = {"context": context, "questions": questions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--threads", type=int, default=0, help="by default, Ollama chooses")
    options = parser.parse_args()
    # On a small CPU, the first prompt alone takes minutes.
    os.environ |= {"QWEN_ASSISTANT_MODEL_TIMEOUT": "900", "QWEN_ASSISTANT_WEATHER": "offline"}
    passed = [run(options.threads) for name, run in parts.items() if options.only in (None, name)]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
