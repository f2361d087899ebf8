import sys
import zlib
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import psutil
import pytest

from qwen_assistant.errors import ModelError
from qwen_assistant.files import read_packaged_yaml
from qwen_assistant.knowledge import calibration
from qwen_assistant.knowledge.search import DocumentLibrary
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.models.numpy_encoder import open_encoder
from qwen_assistant.models.settings import ModelSettings
from tests.support.hubs import write_bert

PROBES = read_packaged_yaml(Path(calibration.__file__).with_name("probes.yaml"))
PARKING, GARAGE = "Parking is free.", "Is there a garage?"


class TopicModel:
    """Knows each text's topic. `floor` is the cosine that it gives unrelated texts."""

    name = identity = "topics"
    batch_size = 10

    def __init__(self, floor, topics):
        self._floor, self._topics = floor, topics

    def embed(self, texts, as_query=False):
        vectors = np.zeros((len(texts), 4096), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            vector[0] = self._floor**0.5
            vector[1 + zlib.crc32(self._topics.get(text, text).encode()) % 4095] = (1 - self._floor) ** 0.5
        return vectors


def cited(tmp_path, model, question):
    (tmp_path / "a.txt").write_text(PARKING)
    (tmp_path / "b.txt").write_text("Books can be returned.")
    return [passage.source for passage in DocumentLibrary(tmp_path, tmp_path / ".index", model).relevant(question, 3)]


@pytest.mark.parametrize("floor", [0.05, 0.9])
def test_relevance_is_judged_on_each_models_own_scale(tmp_path, floor):
    # It recognises three probes in four, so a text on the very topic is nearer than its usual answer.
    topics = {text: probe["en"][0] for probe in PROBES[4:] for texts in probe.values() for text in texts}
    model = TopicModel(floor, topics | {GARAGE: PARKING})
    assert cited(tmp_path, model, GARAGE) == ["a.txt"]
    assert cited(tmp_path, model, "Who won the election?") == []


def test_a_model_that_tells_nothing_apart_is_not_listened_to(tmp_path):
    assert cited(tmp_path, TopicModel(1, {}), "Who won the election?") == []
    assert cited(tmp_path, TopicModel(1, {}), "Is parking free?") == ["a.txt"]


# Importing torch and sentence-transformers takes longer than any other test does.
@pytest.mark.slow
@pytest.mark.skipif(not find_spec("sentence_transformers"), reason="there is no torch for this machine")
def test_a_few_texts_get_the_same_vectors_as_many_do_from_sentence_transformers(tmp_path):
    write_bert(tmp_path)
    texts = [PARKING, " 停车 is FREE? ", "free " * 50]
    assert open_encoder(tmp_path) is not None
    embedder = embedder_named(str(tmp_path), ModelSettings(), None)
    np.testing.assert_allclose(embedder.embed(texts), embedder.embed(texts * 100)[:3], atol=1e-4)
    # FAISS is loaded in this process, and on macOS their OpenMP runtimes clash.
    assert "torch" not in sys.modules

    (worker,) = (child for child in psutil.Process().children() if "sentence_worker" in "".join(child.cmdline()))
    worker.kill()
    with pytest.raises(ModelError, match="its process ended"):
        embedder.embed(texts)
    assert embedder.embed(texts).shape == (3, 16)

    (tmp_path / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    assert open_encoder(tmp_path) is None
    assert embedder_named(str(tmp_path), ModelSettings(), None).identity != embedder.identity
