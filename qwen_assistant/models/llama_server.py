"""The embedded model's own process: llama.cpp's server on a loopback port, until standard input closes."""

import json
import os
import sys
import threading

import psutil
import xllamacpp


def _exit_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


def main() -> None:
    request = json.loads(sys.stdin.readline())
    watcher = threading.Thread(target=_exit_with_parent)
    watcher.start()
    # llama.cpp logs to standard output too, which is kept for the address.
    reply = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    params = xllamacpp.CommonParams()
    params.model.path = request["path"]
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [request["key"]]
    params.n_ctx = request["context"]
    params.n_parallel = 1
    params.warmup = False
    params.ui = False
    threads = max(psutil.cpu_count(logical=False) or 1, min(4, os.cpu_count() or 1))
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
