"""Real llama.cpp on a tiny model that says one word, fetched from a loopback hub. .ci/run tries a trained one."""

import json
import os
import signal
from contextlib import closing

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import pre_tokenizers

from qwen_assistant import QwenAssistant
from qwen_assistant.models.downloads import QWEN, STAND_BY
from qwen_assistant.models.embedded_backend import EmbeddedBackend
from qwen_assistant.models.gguf_conversion import convert
from qwen_assistant.models.prompt_slots import saved_prompts_folder
from tests.support.commands import has_ended, run_command, start_command, wait_for
from tests.support.hubs import Hub, ModelScope, closed_address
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


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))


def ask_with(hub, shop_folder, tmp_path, *flags):
    places = {"HF_ENDPOINT": hub.url if hub else closed_address(), "HF_HOME": str(tmp_path)}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | places
    result = run_command("ask", QUESTION, "--project", shop_folder, "--today", TODAY, "--json", *flags, env=environment)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout), result.stderr


def test_with_no_key_qwen_is_announced_downloaded_once_and_started(checkpoint, shop_folder, tmp_path):
    with Hub({(QWEN.repository, QWEN.file): checkpoint / "tiny.gguf"}) as hub:
        (answer, notices), (_, later_notices) = (ask_with(hub, shop_folder, tmp_path) for _ in range(2))
    assert f"Downloading the model {QWEN.repository} (0 MB) from Hugging Face, once. To use a hosted model" in notices
    assert (hub.downloads, later_notices) == ([QWEN.file], "")
    assert answer["usage"]["completion_tokens"] > 0
    assert answer["text"] == PLAIN


def test_where_the_hub_refuses_qwen_the_stand_by_is_converted(checkpoint, shop_folder, tmp_path):
    with Hub({(STAND_BY.repository, file.name): file for file in checkpoint.iterdir()}) as hub:
        answer, notices = ask_with(hub, shop_folder, tmp_path)
    assert "The hub refused Qwen" in notices
    assert answer["usage"]["completion_tokens"] > 0


def test_where_the_hub_is_blocked_qwen_comes_from_modelscope(checkpoint, shop_folder, tmp_path, monkeypatch):
    with ModelScope({(QWEN.repository, QWEN.file): checkpoint / "tiny.gguf"}) as modelscope:
        monkeypatch.setenv("MODELSCOPE_ENDPOINT", modelscope.url)
        answer, notices = ask_with(None, shop_folder, tmp_path)
    assert "from ModelScope, once" in notices
    assert answer["usage"]["completion_tokens"] > 0


def test_a_long_prompt_is_read_once_whatever_comes_between_and_across_starts(checkpoint, tmp_path):
    def unread(backend, system, question="a private question"):
        messages = [{"role": "system", "content": system}, {"role": "user", "content": question}]
        *_, last = backend.stream({"messages": messages, "max_tokens": 2}, 60)
        return last["usage"]["prompt_tokens"] - last["usage"]["prompt_tokens_details"]["cached_tokens"]

    def started():
        backend = EmbeddedBackend(str(checkpoint / "tiny.gguf"), None, 60, "auto")
        backend.start()
        return closing(backend)

    picking, writing = (f"You {job}.\n" + "a column\n" * 200 for job in ("pick", "write"))
    with started() as backend:
        unread(backend, picking)
        for number in range(5):
            unread(backend, f"Reword {number}.")
            unread(backend, writing)
        assert unread(backend, picking, "another") < 40
        # The slots share one context, and give way to a prompt that needs nearly all of it.
        assert unread(backend, "Reword.", "x" * 8000) > 8000
    saved = {file: file.stat().st_ino for file in saved_prompts_folder().iterdir()}
    assert len(saved) == 2
    with started() as backend:
        assert unread(backend, picking) < 50
    assert {file: file.stat().st_ino for file in saved_prompts_folder().iterdir()} == saved

    for file in saved:
        file.write_bytes(b"damaged")
    with started() as backend:
        for system in (picking, writing + "It is the next day.", *(f"{number}{picking}" for number in range(2))):
            assert unread(backend, system) < 50
        assert [file.exists() and file.stat().st_size > 1000 for file in saved].count(True) == 1
        unread(backend, f"A fifth kind.{picking}")
    assert len(list(saved_prompts_folder().iterdir())) == 4


def test_a_named_repository_gives_its_usual_quantization(checkpoint, shop_folder, tmp_path):
    with Hub({("maker/tiny", name): checkpoint / "tiny.gguf" for name in ("a-F16.gguf", "a-Q4_K_M.gguf")}) as hub:
        answer, _ = ask_with(hub, shop_folder, tmp_path, "--model", "local:maker/tiny")
    assert (hub.downloads, answer["notices"]) == (["a-Q4_K_M.gguf"], [])


def test_with_no_model_to_be_had_the_plain_rendering_answers(shop_folder, tmp_path):
    with Hub({}) as hub:
        answer, _ = ask_with(hub, shop_folder, tmp_path)
    assert answer["text"] == PLAIN
    assert "Hugging Face refused it with 403" in answer["notices"][0]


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
