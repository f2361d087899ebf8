"""Real llama.cpp on a tiny model that says one word, fetched from a loopback hub. .ci/run tries a trained one."""

import hashlib
import json
import os
import signal

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import pre_tokenizers

from qwen_assistant import QwenAssistant
from qwen_assistant.models.downloads import QWEN, STAND_BY
from qwen_assistant.models.gguf_conversion import convert
from tests.support.commands import has_ended, run_command, start_command, wait_for
from tests.support.http import LoopbackServer
from tests.support.projects import TODAY

pytestmark = pytest.mark.slow

QUESTION = "What was the revenue last month?"
PLAIN = "From 1 to 28 February 2026, the revenue was 120 yuan."
WIDTH = 64


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    special = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
    tokens = [*special, *sorted(pre_tokenizers.ByteLevel.alphabet()), "th"]
    layer = [f"self_attn.{name}_proj" for name in "qkvo"] + [f"mlp.{name}_proj" for name in ("gate", "up", "down")]
    shapes = {f"model.layers.0.{name}": (WIDTH, WIDTH) for name in layer} | {"model.embed_tokens": (len(tokens), WIDTH)}
    shapes |= dict.fromkeys(
        ["model.norm", "model.layers.0.input_layernorm", "model.layers.0.post_attention_layernorm"], WIDTH
    )
    weights = {name: np.full(size, size == WIDTH, "f4") for name, size in shapes.items()}
    # With its layer at zero, the last token picks the next: "th" follows any other, and then the reply ends.
    word, end = tokens.index("th"), tokens.index("<|im_end|>")
    embeddings = weights["model.embed_tokens"]
    embeddings[:, :2], embeddings[word, :2], embeddings[end, :2] = (1, 0), (2, 3), (0, -1)
    weights["model.norm"][1] = -1
    save_file({f"{name}.weight": values for name, values in weights.items()}, folder / "model.safetensors")
    template = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    files = {
        "config.json": {
            **{"model_type": "llama", "vocab_size": 49152, "max_position_embeddings": 8192, "hidden_size": WIDTH},
            **{"num_hidden_layers": 1, "intermediate_size": WIDTH, "num_attention_heads": 2, "num_key_value_heads": 2},
            **{"rms_norm_eps": 1e-5, "rope_theta": 10000, "bos_token_id": 1, "eos_token_id": 2},
        },
        "tokenizer.json": {
            "added_tokens": [{"id": n, "content": token, "special": True} for n, token in enumerate(special)],
            "model": {"vocab": {token: n for n, token in enumerate(tokens)}, "merges": ["t h"]},
        },
        "tokenizer_config.json": {
            "chat_template": template + "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
        },
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    convert(folder, folder / "tiny.gguf")
    return folder


class Hub(LoopbackServer):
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


def ask_with(hub, shop_folder, tmp_path, *flags):
    places = {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | places
    result = run_command("ask", QUESTION, "--project", shop_folder, "--today", TODAY, "--json", *flags, env=environment)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout), result.stderr


def test_with_no_key_qwen_is_announced_downloaded_once_and_started(checkpoint, shop_folder, tmp_path):
    with Hub({(QWEN.repository, QWEN.file): checkpoint / "tiny.gguf"}) as hub:
        (answer, notices), (_, later_notices) = (ask_with(hub, shop_folder, tmp_path) for _ in range(2))
    assert f"Downloading the model {QWEN.repository} (0 MB), once. To use a hosted model" in notices
    assert (hub.downloads, later_notices) == ([QWEN.file], "")
    assert answer["usage"]["completion_tokens"] > 0
    assert answer["text"] == PLAIN


def test_where_the_hub_refuses_qwen_the_stand_by_is_converted(checkpoint, shop_folder, tmp_path):
    with Hub({(STAND_BY.repository, file.name): file for file in checkpoint.iterdir()}) as hub:
        answer, notices = ask_with(hub, shop_folder, tmp_path)
    assert "The hub refused Qwen" in notices
    assert answer["usage"]["completion_tokens"] > 0


def test_a_named_repository_gives_its_usual_quantization(checkpoint, shop_folder, tmp_path):
    with Hub({("maker/tiny", name): checkpoint / "tiny.gguf" for name in ("a-F16.gguf", "a-Q4_K_M.gguf")}) as hub:
        answer, _ = ask_with(hub, shop_folder, tmp_path, "--model", "local:maker/tiny")
    assert (hub.downloads, answer["notices"]) == (["a-Q4_K_M.gguf"], [])


def test_with_no_model_to_be_had_the_plain_rendering_answers(shop_folder, tmp_path):
    with Hub({}) as hub:
        answer, _ = ask_with(hub, shop_folder, tmp_path)
    assert answer["text"] == PLAIN
    assert "hub refused" in answer["notices"][0]


def test_a_damaged_model_file_is_named(shop_folder, tmp_path):
    (tmp_path / "bad.gguf").write_bytes(b"not a model")
    with QwenAssistant.open(shop_folder, model=f"local:{tmp_path / 'bad.gguf'}", today=TODAY) as assistant:
        answer = assistant.ask(QUESTION)
    assert answer.text == PLAIN
    assert "could not load" in answer.notices[0]


def test_the_model_server_dies_with_its_parent(checkpoint, shop_folder):
    process = start_command(
        "chat", "--project", shop_folder, "--today", TODAY, "--model", f"local:{checkpoint / 'tiny.gguf'}"
    )
    print(QUESTION, file=process.stdin, flush=True)
    assert process.stdout.readline().strip() == PLAIN
    (model_server,) = (child for child in process.children() if "llama_server" in child.cmdline()[-1])
    process.send_signal(signal.SIGKILL)
    process.communicate()
    wait_for(lambda: has_ended(model_server))
