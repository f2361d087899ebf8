import logging

import numpy as np
import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.knowledge.documents import MAX_PASSAGE_CHARACTERS, read_passages
from qwen_assistant.knowledge.search import Library
from tests.support.projects import DOCUMENTS, edit, write_shop


def test_a_reply_cites_its_passage(owner):
    answer = owner.ask("加急快递多少钱？")
    first = answer.to_dict()["evidence"][0]["passages"][0]
    assert (first["source"], first["heading"]) == ("policies/delivery.md", "配送 › 运费")
    assert answer.text.endswith("加急快递每单 20 元。[1]")


def test_it_says_so_when_nothing_is_relevant(owner):
    assert owner.ask("How do I freeze my credit card?").to_dict()["evidence"] == [
        {"tool": "rag_tool", "reason": "I found nothing relevant in the documents."}
    ]


def test_two_facts_from_two_files_each_have_their_citation(owner):
    answer = owner.ask("What is the restocking fee? Is parking free?")
    assert [item.passages[0].source for item in answer.evidence] == ["returns.md", "parking.txt"]
    assert "5 yuan. [1]" in answer.text
    assert "receipt. [2]" in answer.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_encodings_and_line_ends_do_not_matter(tmp_path, shop_folder, encoding):
    file = tmp_path / "policies" / "delivery.md"
    file.parent.mkdir()
    file.write_bytes(DOCUMENTS["policies/delivery.md"].replace("\n", "\r\n").encode(encoding))
    clean = shop_folder / "documents"
    assert read_passages(file, tmp_path) == read_passages(clean / "policies" / "delivery.md", clean)


def test_long_text_is_cut_with_nothing_lost(tmp_path):
    text = "第一句话在这里。" * 200 + "\n\n" + "x" * 2000 + "\n\n```\n# not a heading\n```"
    (tmp_path / "long.md").write_text(f"# Title\n\n{text}", encoding="utf-8")
    passages = read_passages(tmp_path / "long.md", tmp_path)
    assert max(len(passage.text) for passage in passages) <= MAX_PASSAGE_CHARACTERS + 2
    assert "".join("".join(passage.text for passage in passages).split()) == "".join(text.split())
    assert {passage.heading for passage in passages} == {"Title"}


def test_an_unreadable_file_is_named_and_skipped(tmp_path, caplog):
    for name, content in {
        "good.txt": b"Hello there.",
        "binary.md": b"\0\xff\xfe\0",
        "scan.pdf": b"%PDF",
        "empty.md": b"",
    }.items():
        (tmp_path / name).write_bytes(content)
    with caplog.at_level(logging.WARNING):
        assert [passage.source for passage in Library(tmp_path, tmp_path, None).passages] == ["good.txt"]
    assert [message.split(":")[0] for message in caplog.messages] == ["Skipped binary.md", "Skipped scan.pdf"]


def search(folder, query):
    with QwenAssistant.open(folder) as assistant:
        return assistant.search(query, k=1)[0].text


def test_the_index_is_kept_and_follows_the_files(tmp_path, server, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_EMBEDDING", "dashscope:text-embedding-v4")
    write_shop(tmp_path)
    assert "5 yuan" in search(tmp_path, "restocking fee")
    server.embedded.clear()
    assert "5 yuan" in search(tmp_path, "restocking fee")
    assert server.embedded == ["restocking fee"]

    edit(tmp_path / "documents" / "returns.md", "5 yuan", "9 yuan")
    assert "9 yuan" in search(tmp_path, "restocking fee")
    (index,) = (tmp_path / "indexes").glob("*.faiss")
    index.write_bytes(b"damaged")
    assert "9 yuan" in search(tmp_path, "restocking fee")


def test_a_sentence_transformers_model_finds_what_shares_no_word(tmp_path, monkeypatch):
    """The model is a real one of that library, with five words and made-up vectors."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    tokenizer = Tokenizer(models.WordLevel({"?": 0, "parking": 1, "garage": 2, "books": 3}, unk_token="?"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    weights = np.array([[0, 0, 0.01], [1, 0, 0], [1, 0, 0], [0, 1, 0]], dtype=np.float32)
    SentenceTransformer(modules=[StaticEmbedding(tokenizer, weights)]).save(str(tmp_path / "model"))
    monkeypatch.setenv("QWEN_ASSISTANT_EMBEDDING", str(tmp_path / "model"))
    with QwenAssistant.open(write_shop(tmp_path), model="none") as assistant:
        assert assistant.ask("Is there a garage?").evidence[0].passages[0].source == "parking.txt"


def test_without_its_embedding_model_search_goes_by_keywords(tmp_path, server, monkeypatch, caplog):
    monkeypatch.setenv("QWEN_ASSISTANT_EMBEDDING", "dashscope:text-embedding-v4")
    monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-wrong")
    assert "5 yuan" in search(write_shop(tmp_path), "restocking fee")
    assert "keywords only" in caplog.text
