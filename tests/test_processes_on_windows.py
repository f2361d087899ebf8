"""What is done otherwise on Windows, as far as another system can show it."""

import os
import pickle
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from qwen_assistant import processes
from qwen_assistant.files import sqlite_uri
from qwen_assistant.knowledge.readers import worker as document_worker
from qwen_assistant.sql.engines import duckdb_worker


def test_a_child_gets_a_group_no_window_and_the_real_interpreter(monkeypatch):
    started = []

    class Recorded:
        stdin = stdout = None

        def __init__(self, command, **options):
            started.append(options | {"program": command[0]})

    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "Popen", Recorded)
        for name, value in {"CREATE_NEW_PROCESS_GROUP": 0x200, "CREATE_NO_WINDOW": 0x8000000}.items():
            patch.setattr(subprocess, name, value, raising=False)
        for name, value in {"platform": "win32", "base_prefix": "C:/Python", "_base_executable": "real.exe"}.items():
            patch.setattr(sys, name, value)
        processes.ChildProcess(Path("script.py"))
    (options,) = started
    assert (options["program"], options["creationflags"]) == ("real.exe", 0x8000200)
    assert options["env"]["__PYVENV_LAUNCHER__"] == sys.executable and "start_new_session" not in options


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("worker", [duckdb_worker, document_worker])
def test_a_worker_waits_on_another_descriptor_than_standard_input(worker, tmp_path):
    missing = tmp_path / "missing.txt"
    query = ((str(missing), "UTC", 128), None, "SELECT 1", 1)
    with closing(processes.ChildProcess(Path(worker.__file__))) as child:
        for request in [query] if worker is duckdb_worker else [sys.path, (missing, 60)]:
            pickle.dump(request, child.input)
        child.input.flush()
        assert pickle.load(child.output)
        assert Path(f"/proc/{child.process.pid}/fd/0").readlink() == Path(os.devnull)
        child.input.close()
        assert child.process.wait(30) == 0


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\office\share\a b.db"), "file:////office/share/a%20b.db"),
        (PureWindowsPath(r"C:\data\a#b.db"), "file:///C:/data/a%23b.db"),
        (PurePosixPath("/data/a?b.db"), "file:///data/a%3Fb.db"),
    ],
)
def test_sqlite_is_given_no_host(path, uri):
    assert sqlite_uri(path) == uri
