"""Asks the sample through SmolLM2-135M and the default embedding model. Downloads both the first time."""

import os
import sys

import numpy as np

import qwen_assistant
import qwen_assistant.web.app
from qwen_assistant import QwenAssistant
from qwen_assistant.models.embeddings import DEFAULT_EMBEDDING, embedder_named
from qwen_assistant.models.settings import ModelSettings

assert qwen_assistant.__file__.startswith(os.environ["PYTHONPATH"]), "not the wheel"

# A few texts go through NumPy and many through sentence-transformers.
embedder, texts = embedder_named(DEFAULT_EMBEDDING, ModelSettings(), None), ["成人票 ３９９ 元。", " A café? " * 100]
np.testing.assert_allclose(embedder.embed(texts), embedder.embed(texts * 101)[:2], atol=1e-4)

with QwenAssistant.open(model="local:HuggingFaceTB/SmolLM2-135M-Instruct", today="2026-03-31") as assistant:
    ((visitors,),) = assistant.sql("SELECT count(*) FROM visit_flow WHERE strftime(visit_date, '%Y%m') = '202602'").rows
    answer = assistant.ask("How many visitors came last month?")
    print(answer.text, answer.written_by, answer.usage, sep="\n")
    assert answer.notices == [], answer.notices
    assert "qa-table" in answer._repr_html_()
    assert answer.usage.completion_tokens > 0
    assert f"{visitors:,}" in answer.text or str(visitors) in answer.text

    answer = assistant.ask("Can I bring my dog?")
    print(answer.text)
    assert answer.to_dict()["evidence"][0]["passages"][0]["source"] == "pets.md"
    # No word of this is in the passage, even in translation.
    assert assistant.search("Can I bring beer?")[0].source == "food.md"
    answer = assistant.ask("下周六人多吗，会下雨吗，能带吃的吗")
    assert [item.tool for item in answer.evidence] == ["forecast_tool", "weather_tool", "rag_tool"], answer.text
    # No tool knows these words, so the question's meaning picks one.
    assert [item.tool for item in assistant.ask("Is it going to pour on Sunday?").evidence] == ["weather_tool"]
    # The route planner is a program of its own, which the wheel must carry.
    assert assistant.ask("从南门到摩天轮怎么走").status == "answered"
    assert assistant.ask("How do I freeze my bank account?").status == "no_evidence"

# On macOS, the two crash a process that has both.
assert {"faiss", "torch"} & sys.modules.keys() == {"faiss"}
