"""Windows' refusals, on Linux: a file that any of our processes has open is not replaced, moved or deleted.

That is the strictest case, of a program that shares nothing. A folder is refused for any open file within it.
`-p tests.support.windows` runs any tests so.
"""

import errno
import os
from contextlib import suppress
from pathlib import Path

import psutil
import pytest


def open_files():
    ours = psutil.Process()
    for process in (ours, *ours.children(recursive=True)):
        with suppress(OSError):
            for descriptor in list(Path(f"/proc/{process.pid}/fd").iterdir()):
                with suppress(OSError):
                    if descriptor.is_file():
                        yield descriptor.readlink()


def refuse_open_files(patch):
    def refusing(change):
        def changed(*paths, **options):
            parent = f"/proc/self/fd/{options['dir_fd']}" if options.get("dir_fd") is not None else ""
            named = [Path(os.path.realpath(Path(parent, os.fsdecode(path)))) for path in paths]
            if any(file.is_relative_to(path) for file in open_files() for path in named):
                raise PermissionError(errno.EACCES, "Access is denied", os.fspath(paths[0]))
            return change(*paths, **options)

        return changed

    for name in ("replace", "rename", "unlink", "remove"):
        patch.setattr(os, name, refusing(getattr(os, name)))


@pytest.fixture(autouse=True)
def like_windows(monkeypatch):
    refuse_open_files(monkeypatch)
