"""The embedded model's own process: llama.cpp's server on a loopback port, until standard input closes."""

import json
import os
import sys
import threading
from typing import IO

import psutil
import xllamacpp


def _exit_with_parent(parent: IO[str]) -> None:
    parent.read()
    os._exit(0)


def main() -> None:
    # On Windows, loading a library can hang while a thread waits on standard input.
    parent = os.fdopen(os.dup(0), encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    request = json.loads(parent.readline())
    watcher = threading.Thread(target=_exit_with_parent, args=(parent,))
    watcher.start()
    # llama.cpp logs to standard output too, which is kept for the address.
    reply = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    params = xllamacpp.CommonParams()
    params.model.path = request["path"]
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [request["key"]]
    params.n_ctx = request["context"]
    # The slots share one context, whose memory is all taken at the start. Beside it, llama.cpp would keep up to 8 GiB
    # of displaced prompts; a prompt that is worth keeping has a slot of its own instead.
    params.n_parallel = request["slots"]
    params.kv_unified = True
    params.cache_ram_mib = 0
    params.cache_idle_slots = False
    if request["saved_prompts"]:
        params.slot_save_path = request["saved_prompts"] + os.sep
    params.warmup = False
    params.ui = False
    threads = max(psutil.cpu_count(logical=False) or 1, min(4, os.cpu_count() or 1))
    if hasattr(os, "sched_getaffinity"):
        # Threads that share a core spin while they wait for each other.
        threads = min(threads, len(os.sched_getaffinity(0)))
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    server = xllamacpp.Server(params)
    print(server.listening_address, file=reply, flush=True)
    watcher.join()


if __name__ == "__main__":
    try:
        main()
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
