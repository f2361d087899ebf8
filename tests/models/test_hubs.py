import json
from importlib.util import find_spec
from types import SimpleNamespace

import numpy as np
import pytest
from huggingface_hub import close_session, constants

from qwen_assistant.errors import ModelError
from qwen_assistant.models import hubs, local_embedder
from qwen_assistant.models.downloads import QWEN, locate
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.models.settings import ModelSettings
from tests.support.http import LoopbackServer
from tests.support.hubs import Hub, ModelScope, closed_address, write_bert
from tests.support.network import HOST, socks_proxy, with_tls, write_certificate

BERT = "maker/bert"


class Silent(LoopbackServer):
    """As a firewall that drops packets is."""

    requests = 0

    def handle(self, request):
        self.requests += 1
        self.closing.wait()


class Resetting(LoopbackServer):
    def handle(self, request):
        request.connection.close()


@pytest.fixture
def world(tmp_path, monkeypatch):
    def move_hub(address):
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", address)

    (bert := tmp_path / "bert").mkdir()
    write_bert(bert)
    (weights := tmp_path / "weights").write_bytes(b"weights")
    files = {(BERT, file.relative_to(bert).as_posix()): file for file in bert.rglob("*.*")}
    files |= {(BERT, name): weights for name in ("pytorch_model.bin", "onnx/config.json", "../outside.json")}
    for name in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache" / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    with Hub(files) as hub, ModelScope(files) as modelscope:
        files[QWEN.repository, QWEN.file] = weights
        move_hub(hub.url)
        monkeypatch.setenv("MODELSCOPE_ENDPOINT", modelscope.url)
        yield SimpleNamespace(hub=hub, modelscope=modelscope, move_hub=move_hub, bert=bert)


def embed(name, source="auto", texts=("parking is free",)):
    return embedder_named(str(name), ModelSettings(download_from=source), None).embed(list(texts))


@pytest.mark.parametrize(("source", "giver"), [("auto", "hub"), ("huggingface", "hub"), ("modelscope", "modelscope")])
def test_the_setting_picks_the_hub_and_a_model_is_downloaded_once(world, source, giver):
    assert locate(None, source).fetch(source).read_bytes() == b"weights"
    for other in ("huggingface", "modelscope"):
        assert locate(QWEN.repository, other).fetch(other).read_bytes() == b"weights"
    assert getattr(world, giver).downloads == world.hub.downloads + world.modelscope.downloads == [QWEN.file]


@pytest.mark.parametrize("blocked", [Silent, Resetting])
def test_a_blocked_hub_is_asked_once_and_modelscope_gives_both_models(world, blocked, monkeypatch, caplog):
    monkeypatch.setattr(hubs, "FIRST_HUB_SECONDS", 0.3)
    with blocked() as hub:
        world.move_hub(hub.url)
        assert locate(None, "auto").fetch().read_bytes() == b"weights"
        np.testing.assert_array_equal(embed(BERT), embed(world.bert))
    assert getattr(hub, "requests", 1) <= 1
    assert f"Downloading the embedding model {BERT} (0 MB) from ModelScope" in caplog.text
    needed = {file.relative_to(world.bert).as_posix() for file in world.bert.rglob("*.*")}
    assert sorted(world.modelscope.downloads) == sorted({QWEN.file, *needed})


def test_with_neither_hub_both_causes_are_named(world, monkeypatch):
    world.move_hub(closed_address())
    with pytest.raises(ModelError, match=r"fetched: Hugging Face: [^;]*refused\. QWEN_ASSISTANT_DOWNLOAD_FROM"):
        QWEN.fetch("huggingface")
    monkeypatch.setenv("MODELSCOPE_ENDPOINT", closed_address())
    with pytest.raises(ModelError, match=r"Hugging Face: .*refused; ModelScope: .*refused"):
        QWEN.fetch()


def test_neither_a_refusal_nor_offline_mode_leads_to_the_other_hub(world, monkeypatch):
    world.hub.files = {}
    with pytest.raises(ModelError, match="Hugging Face refused it with 403"):
        QWEN.fetch()
    with pytest.raises(ModelError, match="ModelScope refused it with 404"):
        locate("maker/unknown", "modelscope")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match="HF_HUB_OFFLINE"):
        QWEN.fetch()
    assert world.modelscope.downloads == []


def test_with_no_torch_numpy_embeds_in_bulk_and_a_download_that_was_cut_short_is_finished(world, monkeypatch):
    monkeypatch.setattr(local_embedder, "find_spec", lambda _: None)
    del world.hub.files[QWEN.repository, QWEN.file]
    hubs.fetch_files(BERT, ["modules.json"], "auto")
    texts = ["parking is free", "停车", "free"]
    np.testing.assert_allclose(
        embed(BERT, texts=texts * 150), np.tile(embed(world.bert, texts=texts), (150, 1)), 0, 1e-5
    )

    (world.bert / "1_Pooling" / "config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))
    with pytest.raises(ModelError, match="needs the package sentence-transformers"):
        embed(world.bert)
    with pytest.raises(ModelError, match="neither a folder nor a hub repository"):
        embed("/no/such/folder")


@pytest.mark.skipif(not find_spec("socksio"), reason="socksio is not installed")
@pytest.mark.parametrize(("source", "giver"), [("huggingface", "hub"), ("modelscope", "modelscope")])
def test_a_download_takes_the_systems_proxy_and_certificates(world, source, giver, tmp_path, monkeypatch, request):
    def fetch():
        close_session()
        hubs._UNREACHABLE.clear()
        return locate(None, source).fetch(source).read_bytes()

    request.addfinalizer(close_session)
    certificate = write_certificate(tmp_path / "root.pem")
    world.move_hub(f"https://{HOST}")
    monkeypatch.setenv("MODELSCOPE_ENDPOINT", f"https://{HOST}")
    with with_tls(getattr(world, giver).url, certificate) as port, socks_proxy(port) as proxy:
        monkeypatch.setenv("ALL_PROXY", closed_address())
        with pytest.raises(ModelError, match=r"The proxy at 127\.0\.0\.1:\d+ is down.*NO_PROXY"):
            fetch()
        monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{proxy}")
        with pytest.raises(ModelError, match=r"certificate is not trusted.*SSL_CERT_FILE"):
            fetch()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert fetch() == b"weights"
