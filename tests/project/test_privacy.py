import errno
import json
import os
import shutil
import stat
from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.batch.results import details_folder
from qwen_assistant.cli.main import run
from qwen_assistant.errors import ProjectError
from qwen_assistant.files import exclusively, replacing, replacing_together
from qwen_assistant.project import creation, samples
from qwen_assistant.project.project import Project
from tests.support.importing import import_files
from tests.support.projects import TODAY, edit, write_shop

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Modes are POSIX's.")
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Only root can change an owner.")


@pytest.fixture(autouse=True)
def widest_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def exposed(folder):
    paths = [path for path in [folder, *folder.rglob("*")] if not path.is_symlink()]
    return sorted(str(path.relative_to(folder)) for path in paths if mode(path) != (0o700 if path.is_dir() else 0o600))


def written(file, text="x"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def opened(project):
    Project(project, "none").close()


def test_a_new_project_is_private_from_the_start_and_after_an_import_and_an_index(tmp_path, monkeypatch):
    sales = written(tmp_path / "sales.csv", "day,shop,amount\n2026-01-05,north,3\n2026-01-06,south,4\n")
    rules = written(tmp_path / "handbook" / "rules.md", "Returns take 30 days.")
    project = tmp_path / "shop"
    with monkeypatch.context() as patch:
        # Nothing may depend on a later opening.
        patch.setattr("qwen_assistant.project.project.make_private", lambda *_: None)
        create_project(project, sales, rules.parent)
        assert exposed(project) == []
        import_files(project, written(tmp_path / "stock.csv", "item,count\npen,3\nink,4\n"))
        shutil.rmtree(project / "indexes")
        with QwenAssistant.open(project, model="none", today=TODAY) as assistant:
            assert assistant.search("returns") and "3" in assistant.ask("Total amount of north in January").text
            assert {".sqlite", ".facts"} <= {file.suffix for file in project.glob("indexes/values.*/*")}
            assert exposed(project) == []
    assert [mode(path) for path in (sales, rules, rules.parent)] == [0o666, 0o666, 0o777]


def test_what_is_being_built_cannot_be_reached(tmp_path):
    def is_hidden(path):
        return any(mode(parent) == 0o700 for parent in path.parents if tmp_path in parent.parents)

    (target := tmp_path / "empty").mkdir()
    with creation._building(target) as built:
        assert is_hidden(written(built / "assistant.toml"))
    with replacing(target / "one") as draft:
        assert is_hidden(written(draft))
    with exclusively(target), replacing_together(target) as staged:
        assert is_hidden(written(staged / "two"))
    assert exposed(target) == []


def test_an_existing_project_is_made_private_by_a_command(new_shop):
    (new_shop / "data").mkdir()
    (new_shop / "shop.duckdb").rename(new_shop / "data" / "shop.duckdb")
    edit(new_shop / "assistant.toml", "shop.duckdb", "data/shop.duckdb")
    for name in (
        *("store.sqlite", "store.sqlite-wal", "catalog.yaml.1.bak", "catalog.yaml.previous", ".env"),
        *("indexes/values.owner/a.facts", "data/shop.duckdb.tmp/a", ".building-a/b", "undo/1/catalog.yaml"),
    ):
        written(new_shop / name, "")
    (new_shop / "undo" / "1" / "shop.duckdb").hardlink_to(new_shop / "data" / "shop.duckdb")
    assert run(["keys", "list", "--project", str(new_shop)]) == 0
    assert exposed(new_shop) == ["averages.csv"]


def test_nothing_outside_the_project_is_changed(tmp_path):
    outside, project = write_shop(tmp_path / "outside"), write_shop(tmp_path / "shop")
    (project / "indexes").symlink_to(outside / "documents")
    (project / "documents" / "link.txt").symlink_to(outside / "documents" / "parking.txt")
    (project / "documents" / "folder").symlink_to(outside / "documents" / "policies")
    (project / "documents" / "same.md").hardlink_to(outside / "documents" / "returns.md")
    (project / "shop.duckdb").unlink()
    (project / "shop.duckdb").symlink_to(outside / "shop.duckdb")
    (project / "through").symlink_to(outside)
    before = {path: mode(path) for path in [outside, *outside.rglob("*")]}
    opened(project)
    edit(project / "assistant.toml", '"shop.duckdb"', '"through/shop.duckdb"')
    edit(project / "assistant.toml", '"documents"', '"../outside/documents"')
    opened(project)
    assert {path: mode(path) for path in before} == before and mode(project) == 0o700


def test_a_file_put_in_a_shared_folder_has_the_mode_that_its_user_expects(tmp_path):
    secret = written(tmp_path / "shared" / "secret.md")
    secret.chmod(0o640)
    for file in (secret, secret.with_name("new.md")):
        with replacing(file) as draft:
            written(draft)
    assert [mode(secret), mode(secret.with_name("new.md"))] == [0o640, 0o666]


def test_a_folder_that_all_users_share_stays_open(new_shop):
    new_shop.chmod(0o1777)
    opened(new_shop)
    assert (mode(new_shop), mode(new_shop / "shop.duckdb")) == (0o1777, 0o600)


def test_a_project_whose_modes_cannot_be_changed_opens(new_shop, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "chmod", refuse)
    with closing(Project(new_shop, "none")) as project:
        assert project.library.titles and mode(new_shop / "shop.duckdb") == 0o666


@as_root
def test_root_leaves_another_users_project_to_that_user(new_shop):
    for path in [new_shop, *new_shop.rglob("*")]:
        os.chown(path, 4321, 4321)
    opened(new_shop)
    assert mode(new_shop) == 0o777
    with exclusively(new_shop), replacing_together(new_shop) as staged:
        shutil.copy(new_shop / "shop.duckdb", staged)
    assert ((new_shop / "shop.duckdb").stat().st_uid, mode(new_shop / "shop.duckdb")) == (4321, 0o600)


@as_root
def test_another_user_is_told_why_the_project_does_not_open(new_shop):
    opened(new_shop)
    os.seteuid(4321)
    try:
        with pytest.raises(ProjectError, match="run this as its owner"):
            opened(new_shop)
    finally:
        os.seteuid(0)


def test_a_samples_folder_is_private_and_its_source_is_left_alone(tmp_path, monkeypatch):
    home, source = tmp_path / "home", samples.source_folder("park")
    before = {path: mode(path) for path in [source, *source.rglob("*")]}
    monkeypatch.setenv("QWEN_ASSISTANT_HOME", str(home))
    monkeypatch.setattr(samples, "_invent_rows", lambda _, database, *__: written(database))
    written(home / "park" / "store.sqlite", "")
    with closing(Project("park", "none", TODAY)) as project:
        build = samples.build_sample("park", project.settings, TODAY, home)
    assert (build / "catalog.yaml").exists() and exposed(home) == ["."]
    assert {path: mode(path) for path in before} == before


def test_a_batchs_details_are_private_and_its_output_keeps_its_mode(new_shop, tmp_path):
    questions = written(tmp_path / "in.json", json.dumps([{"sql_id": "q1", "question": "What is the total pay?"}]))
    output = written(tmp_path / "out.json", "")
    output.chmod(0o640)
    written(details_folder(output) / "earlier.txt")
    assert run(["batch", str(questions), "-o", str(output), "--project", str(new_shop), "--model", "none"]) == 0
    assert (details_folder(output) / "q1.json").exists() and exposed(details_folder(output)) == []
    assert mode(output) == 0o640
