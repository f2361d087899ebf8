"""Turns a SmolLM2 or SmolLM3 checkpoint into GGUF, for hubs that serve its safetensors but not its GGUF files."""

import json
import re
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal

from qwen_assistant.errors import ModelError

# Four bits ruin the smallest models.
_FOUR_BIT_FROM_WIDTH = 2048
_SHARD_INDEX = "model.safetensors.index.json"
_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "smaug-bpe"}


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def files_needed(config_file: Path, name: str) -> list[str]:
    """Beside the configuration and the weights. Raises ModelError for a model that is not converted here."""
    config = _read_json(config_file)
    if config.get("model_type") == "smollm3":
        return ["tokenizer.json", "chat_template.jinja", _SHARD_INDEX]
    if (config.get("model_type"), config.get("vocab_size")) == ("llama", 49152):
        return ["tokenizer.json", "tokenizer_config.json"]
    raise ModelError(
        f"{name} has no GGUF file, and only SmolLM2 and SmolLM3 are converted here. Name a GGUF file or repository."
    )


def weight_files(checkpoint: Path) -> list[str]:
    index = checkpoint / _SHARD_INDEX
    return sorted(set(_read_json(index)["weight_map"].values())) if index.exists() else ["model.safetensors"]


def convert(checkpoint: Path, target: Path) -> None:
    config = _read_json(checkpoint / "config.json")
    writer = gguf.GGUFWriter(target, config["model_type"])
    _add_shape(writer, config)
    _add_tokenizer(writer, checkpoint, config)
    _add_tensors(writer, checkpoint, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: Any, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: Any, checkpoint: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(checkpoint / "tokenizer.json")
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    vocabulary = tokenizer["model"]["vocab"] | {text: token["id"] for text, token in added.items()}
    kinds = {t: gguf.TokenType.CONTROL if added[t]["special"] else gguf.TokenType.USER_DEFINED for t in added}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_chat_template(checkpoint))


def _chat_template(checkpoint: Path) -> str:
    if not (file := checkpoint / "chat_template.jinja").exists():
        return str(_read_json(checkpoint / "tokenizer_config.json")["chat_template"])
    # Tags for training, which llama.cpp does not know; and the machine's date, which need not be the project's.
    return re.sub(r" *(?:\{% (?:end)?generation %\}|.*Today Date: .*)\n", "", file.read_text(encoding="utf-8"))


def _add_tensors(writer: Any, checkpoint: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q": config["num_attention_heads"], "k": config["num_key_value_heads"]}
    kinds = gguf.GGMLQuantizationType
    for file in weight_files(checkpoint):
        with SafetensorsLocal(checkpoint / file) as tensors:
            for name, tensor in tensors.items():
                # NumPy has no bfloat16, but gguf reads it.
                weights = gguf.dequantize(np.array(tensor.mmap_bytes()), kinds[tensor.dtype]).reshape(tensor.shape)
                if rotary := re.search(r"\.([qk])_proj\.", name):
                    weights = _interleave_rotary_halves(weights, heads[rotary[1]])
                four_bits = config["hidden_size"] >= _FOUR_BIT_FROM_WIDTH and ".layers." in name
                kind = kinds.F32 if weights.ndim == 1 else kinds.Q4_0 if four_bits else kinds.Q8_0
                stored_name = names.get_name(name, try_suffixes=(".weight",))
                writer.add_tensor(stored_name, gguf.quantize(weights, kind), raw_dtype=kind)


def _interleave_rotary_halves(weights: np.ndarray, heads: int) -> np.ndarray:
    """llama.cpp keeps each rotary pair side by side; the checkpoint keeps the pairs half a head apart."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
