"""Stand-ins for the two model hubs, and a tiny embedding model for them to serve."""

import hashlib
import json
import socket
from urllib.parse import parse_qs, urlsplit

from tests.support.http import LoopbackServer


def closed_address():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}"


class Hub(LoopbackServer):
    """Hugging Face. `files` maps a repository and a name to a file."""

    def __init__(self, files):
        self.files = files
        self.downloads = []

    def handle(self, request):
        if request.path.startswith("/api/models/"):
            return request.send(200, [{"type": "file", "path": name, "size": 1, "oid": "0"} for _, name in self.files])
        repository, _, name = request.path[1:].partition("/resolve/main/")
        file = self.files.get((repository, name))
        if file is None:
            return request.send(403)
        self.downloads += [name] * (request.command == "GET")
        content = file.read_bytes()
        return request.send(200, content, {"ETag": hashlib.sha256(content).hexdigest(), "X-Repo-Commit": "0" * 40})


class ModelScope(Hub):
    """The routes that its own client calls."""

    def handle(self, request):
        address = urlsplit(request.path)
        repository, _, route = address.path.removeprefix("/api/v1/models/").partition("/repo")
        files = {name: file.read_bytes() for (owner, name), file in self.files.items() if owner == repository}
        query = {name: value for name, (value,) in parse_qs(address.query).items()}
        if query.get("Revision") == "master" and files and route == "/files":
            listed = [
                {"Path": name, "Type": "blob", "Size": len(content), "Sha256": hashlib.sha256(content).hexdigest()}
                for name, content in files.items()
            ]
            return request.send(200, {"Code": 200, "Success": True, "Data": {"Files": listed}})
        if query.get("Revision") == "master" and query.get("FilePath") in files:
            self.downloads += [query["FilePath"]] * (request.command == "GET")
            return request.send(200, files[query["FilePath"]])
        return request.send(404, {"Code": 10010205001, "Success": False, "Message": "not found"})


def write_bert(folder):
    """A real, tiny model with random weights, laid out as those on the hubs are."""
    import numpy as np
    from safetensors.numpy import save_file
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "parking", "is", "free", "停", "车", "."]
    tokenizer = Tokenizer(models.WordPiece({word: n for n, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"))

    rows = {"word": len(words), "position": 512, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (count, 16) for name, count in rows.items()}
    parts = {"embeddings.LayerNorm": (16,)}
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        parts |= {f"{layer}.attention.{p}": (16, 16) for p in ("self.query", "self.key", "self.value", "output.dense")}
        parts |= {f"{layer}.intermediate.dense": (32, 16), f"{layer}.output.dense": (16, 32)}
        parts |= {f"{layer}.{part}.LayerNorm": (16,) for part in ("attention.output", "output")}
    for name, shape in parts.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    random = np.random.default_rng(0)
    weights = {name: random.normal(0, 0.5, shape).astype("f4") for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors", {"format": "pt"})

    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
    files = {
        "config.json": sizes
        | {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12, "vocab_size": len(words)},
        "modules.json": [
            {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for n, (path, kind) in enumerate(modules)
        ],
        "sentence_bert_config.json": {"max_seq_length": 12},
        "1_Pooling/config.json": {"word_embedding_dimension": 16, "pooling_mode_mean_tokens": True},
    }
    (folder / "1_Pooling").mkdir()
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
