"""Puts every embedding model's cosines on one scale.

One model gives unrelated texts 0.05 and another 0.75, so no threshold on a bare cosine suits both.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.language.words import Language
from qwen_assistant.models.embeddings import Embedder

# How many standard deviations above the others a model must put the right answers, or it does not know the languages.
_MIN_SEPARATION = 2.5


@dataclass(frozen=True)
class EmbeddingCalibration:
    """Maps one embedding model's cosines to a common scale, measured on the pairs in probes.yaml."""

    # By the question's language and the passage's: the usual cosine of an unrelated text, and of the answer.
    scales: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, embedder: Embedder) -> "EmbeddingCalibration":
        probes, languages = read_packaged_yaml(Path(__file__).with_name("probes.yaml")), get_args(Language)
        questions = {each: embedder.embed([probe[each][0] for probe in probes], as_query=True) for each in languages}
        answers = {each: embedder.embed([probe[each][1] for probe in probes]) for each in languages}
        scales = {}
        for asked, written in ((asked, written) for asked in languages for written in languages):
            cosines = questions[asked] @ answers[written].T
            related, unrelated = cosines.diagonal(), cosines[~np.eye(len(probes), dtype=bool)]
            if related.mean() - unrelated.mean() > max(_MIN_SEPARATION * unrelated.std(), 0.01):
                scales[f"{asked} {written}"] = (float(unrelated.mean()), float(related.mean()))
        return cls(scales)

    @classmethod
    def from_json(cls, text: str) -> "EmbeddingCalibration":
        return cls(json.loads(text))

    def to_json(self) -> str:
        return json.dumps(self.scales)

    def closeness(self, cosine: float, asked: Language, written: Language) -> float:
        """0 for an unrelated text and 1 for a usual answer. NaN where the model cannot tell."""
        unrelated, related = self.scales.get(f"{asked} {written}", (math.nan, math.nan))
        return (cosine - unrelated) / (related - unrelated)
