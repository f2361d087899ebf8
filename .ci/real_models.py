"""Asks the sample through SmolLM2-135M and the default embedding model. Downloads both the first time."""

import os

import qwen_assistant
from qwen_assistant import QwenAssistant

assert qwen_assistant.__file__.startswith(os.environ["PYTHONPATH"]), "not the wheel"

with QwenAssistant.open(model="local:HuggingFaceTB/SmolLM2-135M-Instruct", today="2026-03-31") as assistant:
    ((visitors,),) = assistant.sql("SELECT count(*) FROM visit_flow WHERE strftime(visit_date, '%Y%m') = '202602'").rows
    answer = assistant.ask("How many visitors came last month?")
    print(answer.text, answer.written_by, answer.usage, sep="\n")
    assert answer.notices == [], answer.notices
    assert answer.usage.completion_tokens > 0
    assert f"{visitors:,}" in answer.text or str(visitors) in answer.text

    answer = assistant.ask("Can I bring my dog?")
    print(answer.text)
    assert answer.to_dict()["evidence"][0]["passages"][0]["source"] == "pets.md"
