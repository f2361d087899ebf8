"""Refuses every address but loopback. On PYTHONPATH, it holds in the processes that tests start as well.

It also spares those processes the garbage collector, which takes a third of a short command's time: at its imports,
and again at its exit.
"""

import atexit
import gc
import ipaddress
import sys


def _is_loopback(host):
    try:
        return host in (None, "", "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def refuse_others(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not _is_loopback(host):
        raise PermissionError(f"Tests may reach loopback only, not {host}.")


sys.addaudithook(refuse_others)
gc.set_threshold(50_000)
atexit.register(gc.freeze)
