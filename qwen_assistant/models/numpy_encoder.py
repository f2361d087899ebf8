"""Runs a BERT sentence model with NumPy alone.

Importing sentence-transformers and torch takes many seconds, which dwarfs the work when the texts are one question or
one changed document, and some machines have no torch. This gives the same vectors from the same files.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from scipy.special import erf
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

_PLAIN_MODULES = (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])


def open_encoder(folder: Path) -> "NumpyEncoder | None":
    """None for a model that is missing, or that does anything which this module does not."""
    try:
        return NumpyEncoder(folder) if _is_plain_bert(folder) else None
    except Exception:  # tokenizers raises nothing narrower
        return None


def _is_plain_bert(folder: Path) -> bool:
    config, pooling = _json(folder, "config.json"), _json(folder, "1_Pooling/config.json")
    extras = "config_sentence_transformers.json"
    prompts = _json(folder, extras).get("prompts", {}) if (folder / extras).exists() else {}
    return (
        [module["type"].rpartition(".")[2] for module in _json(folder, "modules.json")] in _PLAIN_MODULES
        and (config["model_type"], config["hidden_act"]) == ("bert", "gelu")
        and config.get("position_embedding_type", "absolute") == "absolute"
        and [mode for mode, is_on in pooling.items() if "mode" in mode and is_on] == ["pooling_mode_mean_tokens"]
        and not any(prompts.values())
        and not _json(folder, "sentence_bert_config.json").get("do_lower_case")
        and (folder / "tokenizer.json").is_file()
    )


def _json(folder: Path, name: str) -> Any:
    return json.loads((folder / name).read_text(encoding="utf-8"))


class NumpyEncoder:
    def __init__(self, folder: Path) -> None:
        self._config = _json(folder, "config.json")
        self._file = safe_open(folder / "model.safetensors", framework="numpy")
        # Most of the file is the table of words. Only the rows that a text needs are read.
        self._words = self._file.get_slice("embeddings.word_embeddings.weight")
        if self._words.get_dtype() != "F32":
            raise ValueError("NumPy is slow with shorter numbers")
        names = [name for name in self._file.keys() if "word_embeddings" not in name]  # noqa: SIM118 - not a dict
        self._weights: dict[str, np.ndarray] = {name: self._file.get_tensor(name) for name in names}
        self._threads = ThreadpoolController()
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_json(folder, "sentence_bert_config.json")["max_seq_length"])

    def encode(self, texts: list[str]) -> np.ndarray:
        """The texts' tokens go through the layers as one matrix, with no padding."""
        tokens = [self._tokenizer.encode(text.strip()).ids for text in texts]
        cuts = np.cumsum([len(ids) for ids in tokens])[:-1]
        states = np.concatenate([self._inputs(ids) for ids in tokens])
        # On matrices this small, threads that wait for each other make a busy machine ten times slower.
        with self._threads.limit(limits=1, user_api="blas"):
            for layer in range(self._config["num_hidden_layers"]):
                states = self._layer(f"encoder.layer.{layer}", states, cuts)
        return np.stack([of_text.mean(axis=0) for of_text in np.split(states, cuts)])

    def _inputs(self, ids: list[int]) -> np.ndarray:
        words = np.concatenate([self._words[n : n + 1] for n in ids])
        places = self._weights["embeddings.position_embeddings.weight"][: len(ids)]
        return self._norm("embeddings", words + places + self._weights["embeddings.token_type_embeddings.weight"][0])

    def _layer(self, name: str, states: np.ndarray, cuts: np.ndarray) -> np.ndarray:
        parts = (np.split(self._dense(f"{name}.attention.self.{p}", states), cuts) for p in ("query", "key", "value"))
        attended = np.concatenate([self._attention(*of_text) for of_text in zip(*parts, strict=True)])
        states = self._norm(
            f"{name}.attention.output", states + self._dense(f"{name}.attention.output.dense", attended)
        )
        inner = self._dense(f"{name}.intermediate.dense", states)
        inner *= (1 + erf(inner * 0.5**0.5)) / 2
        return self._norm(f"{name}.output", states + self._dense(f"{name}.output.dense", inner))

    def _attention(self, *query_key_value: np.ndarray) -> np.ndarray:
        heads = self._config["num_attention_heads"]
        query, key, value = (part.reshape(len(part), heads, -1).swapaxes(0, 1) for part in query_key_value)
        scores = query @ key.swapaxes(1, 2) / query.shape[2] ** 0.5
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = (shares / shares.sum(axis=2, keepdims=True)) @ value
        return np.asarray(mixed.swapaxes(0, 1).reshape(query.shape[1], -1))

    def _dense(self, name: str, states: np.ndarray) -> np.ndarray:
        return np.asarray(states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _norm(self, name: str, states: np.ndarray) -> np.ndarray:
        spread = np.sqrt(states.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        standard = (states - states.mean(axis=1, keepdims=True)) / spread
        return np.asarray(
            standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
        )
