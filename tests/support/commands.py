import subprocess
import sys
import threading
import time
from concurrent.futures import Future

import psutil

COMMAND = [sys.executable, "-m", "qwen_assistant"]


def run_command(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=120, **options
    )


def start_command(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return psutil.Popen([*COMMAND, *map(str, arguments)], encoding="utf-8", **pipes, **options)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def without_hanging(action, seconds=20):
    """What `action` returns or raises. Any timeout that it must not sit out is set far beyond `seconds`."""
    result = Future()

    def run():
        try:
            result.set_result(action())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result(seconds)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
