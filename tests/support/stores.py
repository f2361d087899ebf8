"""Stores that are full of history, and stores that fail."""

import ctypes
import json
import os
import sqlite3
from contextlib import closing, contextmanager

from qwen_assistant.store.turns import ConversationTurn

_CAPABILITIES_VERSION = 0x20080522
_CAP_DAC_OVERRIDE = 1 << 1


def add_turn(conversations, conversation_id, owner, question="q", reply="a", by_person=True, answered_by=None):
    answer = {"text": reply, "status": "answered", "evidence": [], "notices": []}
    turn = ConversationTurn(question, reply, answered_by)
    conversations.add(conversation_id, owner, question, turn, json.dumps(answer), by_person)


def run_sql(file, sql, *values):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(sql, values).fetchall()


def spoil_table(file, table):
    """Fills its first page with noise. The rest of the file still reads."""
    ((page,),) = run_sql(file, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    ((size,),) = run_sql(file, "PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xa5" * size)


@contextmanager
def read_only(path):
    """For root too: on Linux, this thread gives up its right to pass over a file's mode meanwhile."""
    mode = path.stat().st_mode
    path.chmod(mode & 0o555)
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    libc = ctypes.CDLL(None) if os.geteuid() == 0 else None
    if libc:
        assert libc.capget(header, sets) == 0
        before, sets[0] = sets[0], sets[0] & ~_CAP_DAC_OVERRIDE
        assert libc.capset(header, sets) == 0
    try:
        assert not os.access(path, os.W_OK, effective_ids=True)
        yield
    finally:
        if libc:
            sets[0] = before
            libc.capset(header, sets)
        path.chmod(mode)
