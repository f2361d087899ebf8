import os

from qwen_assistant.knowledge.store import DocumentIndexStore


def test_a_new_index_is_made_in_the_empty_file_that_other_readers_have_open(tmp_path):
    file = tmp_path / "documents.sqlite"
    file.touch()
    with file.open("rb") as opened:
        assert DocumentIndexStore(tmp_path).generation()
        assert os.path.samestat(os.fstat(opened.fileno()), file.stat())
