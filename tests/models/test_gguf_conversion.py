import json

import gguf
import numpy as np
import pytest

from qwen_assistant.models.gguf_conversion import _add_tensors

VALUES = np.arange(-32, 32, dtype="f4") / 4
STORED = {"F32": VALUES, "F16": VALUES.astype("f2"), "BF16": (VALUES.view("u4") >> 16).astype("u2")}


@pytest.mark.parametrize("kind", STORED)
def test_weights_of_each_type_are_read_without_torch(kind, tmp_path):
    content = STORED[kind].tobytes()
    header = json.dumps({"model.norm.weight": {"dtype": kind, "shape": [64], "data_offsets": [0, len(content)]}})
    (tmp_path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header.encode() + content)
    writer = gguf.GGUFWriter(None, "llama")
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 2, "hidden_size": 64}
    _add_tensors(writer, tmp_path, sizes)
    np.testing.assert_array_equal(writer.tensors[0]["output_norm.weight"].tensor, VALUES)
