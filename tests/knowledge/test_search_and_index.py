import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from qwen_assistant import AssistantError, QwenAssistant
from qwen_assistant.answer import passages_of
from qwen_assistant.cli.main import run
from qwen_assistant.knowledge import indexing
from qwen_assistant.knowledge.search import DocumentLibrary
from qwen_assistant.project.project import Project
from tests.support.commands import start_command, wait_for
from tests.support.documents import NEW_PAGE, write_pdf
from tests.support.model_server import call
from tests.support.projects import edit

FILES = {
    "fees.md": "# Membership\n\n## Fees\n\nMembership costs 399 yuan a year.",
    "parking.txt": "Parking is free for 2 hours.",
    "staff/bonus.md": "# Zephyr plan\n\nThe zephyr bonus is 7654 yuan.",
    "staff/broken.pdf": "not a PDF",
}
SECRETS = ("Zephyr plan", "7654", "bonus.md", "broken.pdf")


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def set_guest(project, rule):
    settings = 'version = 1\nname = "Club"\n[documents]\nfolder = "documents"\n[roles.user]\n[roles.guest]\n'
    write_files(project, {"assistant.toml": settings + rule, "catalog.yaml": "version: 1"})


@pytest.fixture
def club(tmp_path):
    """A project with documents only."""
    write_files(tmp_path / "documents", {name: text for name, text in FILES.items() if name.endswith(("md", "txt"))})
    set_guest(tmp_path, 'hidden_documents = ["staff"]')
    return tmp_path


@pytest.fixture
def dashscope(server, monkeypatch):
    monkeypatch.setenv("QWEN_ASSISTANT_EMBEDDING", "dashscope:text-embedding-v4")
    return server


@pytest.fixture
def index(club, capsys):
    def index(*flags):
        capsys.readouterr()
        assert run(["index", "--project", str(club), "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return index


def search(folder, query, **options):
    with QwenAssistant.open(folder, **options) as assistant:
        return assistant.search(query, k=1)[0].text


def test_a_reply_cites_its_passage(owner):
    answer = owner.ask("加急快递多少钱？")
    first = answer.to_dict()["evidence"][0]["passages"][0]
    assert (first["source"], first["heading"]) == ("policies/delivery.md", "配送 › 运费")
    assert answer.text.endswith("policies/delivery.md《配送 › 运费》：普通快递每单 8 元，加急快递每单 20 元。[1]")


def test_a_citation_of_a_pdf_names_its_page(club, capsys):
    write_pdf(club / "documents" / "guide.pdf", ["Welcome.", NEW_PAGE, "## Towels", "A towel costs 6 yuan."])
    with QwenAssistant.open(club, model="none") as assistant:
        answer = assistant.ask("What does a towel cost?")
    assert "guide.pdf, page 2, “Towels”: A towel costs 6 yuan. [1]" in answer.text
    assert answer.to_dict()["evidence"][0]["passages"][0]["page"] == 2
    run(["search", "towel", "--project", str(club)])
    assert capsys.readouterr().out.startswith("[1] guide.pdf  p. 2  Towels\n")


def test_it_says_so_when_nothing_is_relevant(owner):
    assert owner.ask("How do I freeze my credit card?").to_dict()["evidence"] == [
        {"tool": "rag_tool", "reason": "I found nothing relevant in the documents."}
    ]


def test_two_facts_from_two_files_each_have_their_citation(owner):
    answer = owner.ask("What is the restocking fee? Is parking free?")
    assert [item.passages[0].source for item in answer.evidence] == ["returns.md", "parking.txt"]
    assert "5 yuan. [1]" in answer.text
    assert "receipt. [2]" in answer.text


@pytest.mark.parametrize(
    ("question", "source"), [("Is there an umbrella deposit?", "a.md"), ("能停车吗？", "parking.txt")]
)
def test_a_policy_in_the_other_language_is_found(club, question, source):
    write_files(club / "documents", {"a.md": "借雨伞须付押金 30 元。", "b.md": "Lockers need no deposit."})
    with QwenAssistant.open(club, model="none") as assistant:
        assert assistant.ask(question).evidence[0].passages[0].source == source


@pytest.mark.parametrize(
    ("question", "source"),
    [("停车一天多少钱？", "transport.md"), ("刮大风室外项目还开吗？", "rain.md"), ("昨天停车收了多少钱？", None)],
)
def test_terms_that_the_tables_lack_are_looked_up_but_takings_are_not(park, question, source):
    cited = [passage.source for passage in passages_of(park.ask(question).evidence)]
    assert cited[:1] == [source] * bool(source)


@pytest.mark.parametrize("someone_indexes", [False, True])
def test_an_open_assistant_follows_the_files(club, dashscope, index, someone_indexes):
    project = Project(club, model="none")
    with QwenAssistant(project) as assistant:
        assert "399" in assistant.ask("What does membership cost?").text
        version = project.library.version
        assert project.library.version == version
        edit(club / "documents" / "fees.md", "399", "429")
        (club / "documents" / "parking.txt").unlink()
        if someone_indexes:
            index()
        assert project.library.version != version
        reply = json.dumps(assistant.ask("What does membership cost?").to_dict()["evidence"])
        assert ("429" in reply, "399" in reply) == (True, False)
        assert "parking.txt" not in [passage.source for passage in assistant.search("Is parking free?")]


def test_index_does_only_the_new_work_and_says_what_changed(club, dashscope, index, monkeypatch, capsys):
    assert index()["added"] == ["fees.md", "parking.txt", "staff/bonus.md"]
    folder, read = club / "documents", []
    edit(folder / "fees.md", "399", "429")
    (folder / "parking.txt").rename(folder / "cars.txt")
    (folder / "staff" / "bonus.md").touch()
    write_files(folder, {"old.doc": "x"})
    dashscope.embedded.clear()
    real = indexing.IsolatedDocumentReader.read
    monkeypatch.setattr(
        indexing.IsolatedDocumentReader, "read", lambda self, file: read.append(file.name) or real(self, file)
    )
    changes = index()
    assert [changes[key] for key in ("added", "changed", "removed")] == [["cars.txt"], ["fees.md"], ["parking.txt"]]
    assert list(changes["skipped"]) == ["old.doc"]
    assert "429" in search(club, "membership")
    assert read == ["cars.txt", "fees.md"]
    assert dashscope.embedded == ["Fees: Membership costs 429 yuan a year.", "Fees", "membership"]

    assert run(["index", "--project", str(club)]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Nothing changed.\nDocuments: 3; passages: 3; skipped: 1; embedded with dashscope:")
    assert "Skipped old.doc" in err


def stored(club, query):
    with closing(sqlite3.connect(club / "indexes" / "documents.sqlite")) as connection:
        return connection.execute(query).fetchall()


def test_another_model_replaces_every_vector(club, dashscope, index, monkeypatch):
    index()
    first = sorted(dashscope.embedded)
    dashscope.embedded.clear()
    monkeypatch.setenv("QWEN_ASSISTANT_EMBEDDING", "dashscope:text-embedding-v3")
    index()
    assert sorted(dashscope.embedded) == first
    assert stored(club, "SELECT DISTINCT model FROM vectors") == [("dashscope:text-embedding-v3",)]


def test_without_its_embedding_model_search_goes_by_keywords(club, dashscope, index, monkeypatch, caplog):
    monkeypatch.setenv("DASHSCOPE_API_KEY", "sk-wrong")
    changes = index()
    assert (changes["documents"], changes["embedding"]) == (3, None)
    assert "keywords only" in changes["notices"][0]
    assert "399" in search(club, "membership")
    assert "keywords only" in caplog.text


@pytest.mark.parametrize("harm", ["damaged", "other format", "deleted"])
def test_an_index_that_cannot_be_used_is_built_again(club, harm):
    with QwenAssistant.open(club) as assistant:
        assistant.search("parking")
        if harm == "damaged":
            (club / "indexes" / "documents.sqlite").write_bytes(b"damaged" * 1000)
        elif harm == "deleted":
            shutil.rmtree(club / "indexes")
        else:
            stored(club, "PRAGMA user_version = 99")
        assert "399" in assistant.search("membership")[0].text


def test_a_project_that_cannot_keep_an_index_still_answers(club, caplog):
    (club / "indexes").write_text("a file in the folder's place")
    assert "399" in search(club, "membership")
    assert "lasts only this run" in caplog.text


def write_shelves(club, count):
    write_files(club / "documents", {f"shelf{n}.txt": f"Shelf {n} is oak. It holds {n} atlases." for n in range(count)})


@pytest.mark.slow
def test_a_kill_leaves_the_index_as_it_was_and_loses_no_vectors(club, dashscope, index):
    index()
    write_shelves(club, 300)
    dashscope.embedded.clear()
    process = start_command("index", "--project", club)
    wait_for(lambda: len(dashscope.embedded) > 100)
    process.kill()
    process.communicate()
    assert stored(club, "SELECT count(*) FROM documents WHERE is_current") == [(3,)]
    assert len(index()["added"]) == 300
    # At most the batch in flight is embedded twice.
    assert 600 <= len(dashscope.embedded) <= 630
    assert "holds 123" in search(club, "shelf 123")


@pytest.mark.slow
def test_processes_and_threads_share_the_work(club, dashscope):
    write_shelves(club, 100)
    processes = [start_command("index", "--project", club) for _ in range(2)]
    wait_for(lambda: dashscope.embedded)
    with QwenAssistant.open(club) as assistant, ThreadPoolExecutor() as threads:
        found = threads.map(lambda n: assistant.search(f"shelf {n}")[0].source, range(8))
        assert list(found) == [f"shelf{n}.txt" for n in range(8)]
    assert [process.communicate()[0].count("Documents: 103;") for process in processes] == [1, 1]
    assert dashscope.embedded.count("Shelf 7 is oak.") == 1


def test_an_index_with_nothing_to_do_imports_no_model_or_parser(club, index):
    index()
    script = f"import sys; from qwen_assistant.cli.main import run; run(['index', '--project', {str(club)!r}]); "
    result = subprocess.run([sys.executable, "-c", script + "print(*sys.modules)"], capture_output=True, text=True)
    assert "Nothing changed." in result.stdout
    assert set(result.stdout.split()).isdisjoint({"torch", "faiss", "pdfplumber", "qwen_agent"})


def test_nothing_hidden_reaches_a_role_or_its_model(club, dashscope, index, caplog):
    write_files(club / "documents", FILES)
    (club / "documents" / "shortcut.md").symlink_to(club / "documents" / "staff" / "bonus.md")
    shown = [index("--role", "guest")]
    assert ("staff/bonus.md",) in stored(club, "SELECT source FROM documents WHERE is_current")
    dashscope.script(call("rag_tool"), "Nothing more.")
    project = Project(club, role="guest")
    with QwenAssistant(project) as guest:
        shown += [guest.ask("What is the zephyr bonus?").to_dict(), guest.search("zephyr bonus", k=50)]
        assert project.library.coverage("zephyr bonus") == 0
    assert "Membership" in str(dashscope.requests)
    assert [secret for secret in (*SECRETS, "shortcut") if secret in f"{shown}{dashscope.requests}{caplog.text}"] == []
    assert "7654" in search(club, "zephyr bonus")


@pytest.mark.parametrize(
    ("rule", "sources"),
    [
        ("documents = []", []),
        ('documents = ["*.md"]', ["fees.md"]),
        ('documents = ["**/*.md"]\nhidden_documents = ["[[]old]*"]', ["fees.md", "staff/bonus.md"]),
        ('documents = ["./staff/"]\nhidden_documents = ["staff/[old] pay"]', ["staff/bonus.md"]),
        ('documents = ["staf", "FEES.md"]', []),
        ("hidden_documents = ['STAFF\\*.md']", ["fees.md", "parking.txt"]),
        ('hidden_documents = ["*.md"]', ["parking.txt"]),
    ],
)
def test_patterns_show_narrowly_and_hide_widely(club, rule, sources):
    write_files(club / "documents", {"staff/[old] pay/rates.md": "Rates."})
    set_guest(club, rule)
    assert [passage.source for passage in Project(club, role="guest").library.passages] == sources


def test_a_pattern_that_matches_nothing_is_named_and_one_outside_is_refused(club, caplog):
    set_guest(club, 'hidden_documents = ["staf"]')
    for role in ("guest", "user"):
        search(club, "parking", role=role)
    assert caplog.text.count("'staf', which matches no document") == 2
    set_guest(club, 'hidden_documents = ["../documents/staff"]')
    with pytest.raises(AssistantError, match="relative to the documents folder"):
        search(club, "parking", role="guest")


def test_links_are_followed_only_to_files_inside_the_folder(club):
    folder = club / "documents"
    (folder / "inside.md").symlink_to(folder / "fees.md")
    (folder / "outside.txt").symlink_to(club / "assistant.toml")
    (folder / "loop").symlink_to(folder)
    changes = DocumentLibrary(folder, club / "indexes", None).update()
    assert "inside.md" in changes.added
    assert list(changes.skipped) == ["loop", "outside.txt"]
