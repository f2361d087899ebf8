"""Stand-ins that speak MySQL's protocol: an old server, and StarRocks with the errors that its source gives."""

import re
import socketserver
import struct
import threading
from contextlib import suppress

import duckdb
import sqlglot

# Long passwords, a database at login, the 4.1 protocol and its secure login.
_CAPABILITIES = 0x1 | 0x8 | 0x200 | 0x8000
_OK, _END = b"\x00\x00\x00\x02\x00\x00\x00", b"\xfe\x00\x00\x02\x00"
_FIELD_TYPES = {"BIGINT": 8, "INTEGER": 8, "HUGEINT": 8, "DOUBLE": 5, "DATE": 10}
_QUERY, _TEXT_FIELD, _UTF8 = b"\x03", 253, 45
_TRAFFIC = {"day": "date", "channel": "varchar(20)", "views": "bigint(20)", "visitors": "bitmap", "devices": "hll"}


class Refusal(Exception):
    """A code and a message."""


def _text(value):
    if value is None:
        return b"\xfb"
    encoded = str(value).encode()
    return b"\xfc" + struct.pack("<H", len(encoded)) + encoded


class _Session(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        owner = self.server.owner
        # The connection's number, and a salt in two parts around the flags.
        greeting = struct.pack("<I9sHBHHB10x13s", 1, b"s" * 8, _CAPABILITIES, _UTF8, 2, 0, 21, b"s" * 12)
        self._send(0, [b"\x0a" + owner.version.encode() + b"\0" + greeting])
        with suppress(OSError):
            self._receive()
            self._send(2, [_OK])
            while (packet := self._receive()).startswith(_QUERY):
                self._send(1, self._reply(owner, packet[1:].decode()))

    def _reply(self, owner, sql):
        try:
            columns, rows = owner.answer(sql)
        except Refusal as refusal:
            return [b"\xff" + struct.pack("<H", refusal.args[0]) + b"#HY000" + refusal.args[1].encode()]
        fields = [
            b"".join(map(_text, ("def", "", "", "", name, name)))
            + struct.pack("<BHIBHBH", 12, _UTF8, 255, _FIELD_TYPES.get(kind, _TEXT_FIELD), 0, 0, 0)
            for name, kind in columns
        ]
        cells = [b"".join(map(_text, row)) for row in rows]
        return [bytes([len(fields)]), *fields, _END, *cells, _END] if fields else [_OK]

    def _receive(self):
        return self.rfile.read(int.from_bytes(self.rfile.read(4)[:3], "little"))

    def _send(self, first, packets):
        framed = (len(p).to_bytes(3, "little") + bytes([n % 256]) + p for n, p in enumerate(packets, first))
        self.wfile.write(b"".join(framed))


class OldServer:
    """It gives its version, and knows none of the newer settings."""

    def __init__(self, version):
        self.version = version

    def __enter__(self):
        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Session)
        self._server.owner, self._server.daemon_threads = self, True
        self.place = f"reader@127.0.0.1:{self._server.server_address[1]}/main"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, sql):
        if sql == "SELECT VERSION()":
            return [("VERSION()", "VARCHAR")], [(self.version,)]
        if re.match("SET (SESSION )?(NAMES|AUTOCOMMIT|sql_mode = '\\w+'$|time_zone|sql_select_limit)", sql):
            return [], []
        raise Refusal(1193, "Unknown system variable")


class StarRocksServer(OldServer):
    """One table, whose sets of ids are lists in DuckDB."""

    def __init__(self):
        super().__init__("8.0.33")
        # Raised for every query that reads the table.
        self.refusal = None
        self._database = duckdb.connect()
        self._database.execute(
            """CREATE TABLE traffic (day DATE, channel TEXT, views BIGINT, visitors INT[], devices INT[]);
            INSERT INTO traffic VALUES
                ('2026-03-29', 'web', 5, [1, 2, 3], [7]), ('2026-03-30', 'app', 6, [3, 4], [7, 8]);
            CREATE MACRO bitmap_union_count(ids) AS len(list_distinct(flatten(list(ids))));
            CREATE MACRO hll_union_agg(ids) AS bitmap_union_count(ids)"""
        )

    def answer(self, sql):
        if sql.startswith("SET"):
            return ([], []) if sql.startswith("SET query_timeout") else super().answer(sql)
        if listed := self._listing(sql):
            return [(f"c{n}", "VARCHAR") for n in range(len(listed[0]))], listed
        if self.refusal:
            raise self.refusal
        with self._database.cursor() as cursor:
            try:
                rows = cursor.execute(sqlglot.transpile(sql, "starrocks", "duckdb")[0]).fetchall()
            except duckdb.BinderException as error:
                name = re.search(r'"(\w+)"', str(error))[1]
                detail = f"Detail message: Column '{name}' cannot be resolved."
                raise Refusal(1064, f"Getting analyzing error. {detail}") from None
            columns = [(name, str(kind)) for name, kind, *_ in cursor.description]
        return columns, [[None if isinstance(cell, list) else cell for cell in row] for row in rows]

    def _listing(self, sql):
        if "information_schema.columns" in sql:
            return [("main", "traffic", name, kind, "") for name, kind in _TRAFFIC.items()]
        if "information_schema.tables" in sql:
            return [("main", "traffic", "")]
        return [("main",)] if sql == "SELECT DATABASE()" else None
