"""Schemas of their own on the servers that scripts/servers.py starts, filled from DuckDB."""

import os
import secrets
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from urllib.parse import quote

import duckdb
import psycopg
import pymysql
import pytest
import trino
from sqlglot import exp

from qwen_assistant.sql.engines.address import read_address

SERVERS = {url.partition(":")[0]: url for url in os.environ.get("QWEN_ASSISTANT_TEST_SERVERS", "").split()}
_ROWS_AT_A_TIME = 2_000
_TYPES = {
    "postgres": {"HUGEINT": "NUMERIC(38)", "TINYINT": "SMALLINT", "FLOAT": "REAL", "DOUBLE": "DOUBLE PRECISION"},
    "mysql": {"VARCHAR": "VARCHAR(400)", "TIMESTAMP": "DATETIME", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP NULL"},
    "trino": {"FLOAT": "REAL", "HUGEINT": "DECIMAL(38)"},
}


def on_servers(*kinds):
    """What holds for MySQL is tried on MariaDB too."""
    return [
        pytest.param(name, marks=pytest.mark.skipif(name not in SERVERS, reason=f"scripts/servers.py starts {name}"))
        for name in (*kinds, *["mariadb"] * ("mysql" in kinds))
    ]


class Scratch:
    """An administrator's connection, and a new schema (in MySQL and PostgreSQL, a database) that goes at the end."""

    def __init__(self, server):
        self._home = read_address(SERVERS[server])
        self.kind = kind = self._home.kind
        self.dialect = {"postgresql": "postgres"}.get(kind, kind)
        self.name = f"test_{secrets.token_hex(4)}"
        self._what = "SCHEMA" if kind == "trino" else "DATABASE"
        with closing(self._connect(self._home)) as connection:
            self._run(connection, f"CREATE {self._what} {self.name}")
        self.address = replace(self._home, database=f"memory/{self.name}" if kind == "trino" else self.name)
        self._connection = self._connect(self.address)
        if kind == "mysql":
            self.execute("SET time_zone = '+00:00'")

    @property
    def url(self):
        password = self.address.password
        return str(self.address).replace("@", f":{quote(password, safe='')}@", 1) if password else str(self.address)

    def execute(self, *statements):
        """The rows of the last."""
        return [self._run(self._connection, statement) for statement in statements][-1]

    def load(self, path):
        """Every table of a DuckDB file, with its comments."""
        with duckdb.connect(path, read_only=True) as source:
            tables = source.execute("SELECT table_name, comment FROM duckdb_tables() WHERE schema_name = 'main'")
            for table, comment in tables.fetchall():
                listing = "SELECT column_name, data_type, comment FROM duckdb_columns() WHERE table_name = ?"
                self._create(table, comment, source.execute(f"{listing} ORDER BY column_index", [table]).fetchall())
                source.execute(f"FROM {exp.to_identifier(table, quoted=True).sql()}")
                while rows := source.fetchmany(_ROWS_AT_A_TIME):
                    values = ", ".join(f"({', '.join(map(self.literal, row))})" for row in rows)
                    self.execute(f"INSERT INTO {self._name(table)} VALUES {values}")
        if self.kind == "postgresql":
            self.execute("ANALYZE")

    def close(self):
        self._connection.close()
        with closing(self._connect(self._home)) as connection:
            for (table,) in self._run(connection, f"SHOW TABLES FROM {self.name}") if self.kind == "trino" else ():
                self._run(connection, f"DROP TABLE IF EXISTS {self.name}.{self._name(table)}")
            if self.kind == "postgresql":
                # DROP ... WITH (FORCE) came only with 13.
                sessions = f"pg_stat_activity WHERE datname = '{self.name}'"
                self._run(connection, f"SELECT pg_terminate_backend(pid) FROM {sessions}")
            self._run(connection, f"DROP {self._what} {self.name}")

    def _create(self, table, comment, columns):
        def inline(text):
            return f" COMMENT {self.literal(text)}" if text and self.kind != "postgresql" else ""

        name, types = self._name(table), _TYPES[self.dialect]
        listed = ", ".join(f"{self._name(c)} {types.get(kind, kind)}{inline(text)}" for c, kind, text in columns)
        if self.kind == "mysql" and listed.count("VARCHAR") > 30:
            listed = listed.replace("VARCHAR(400)", "TEXT")
        self.execute(f"CREATE TABLE {name} ({listed}){inline(comment)}")
        if self.kind == "postgresql":
            targets = [(f"TABLE {name}", comment), *((f"COLUMN {name}.{self._name(c)}", t) for c, _, t in columns)]
            for target, text in targets:
                if text:
                    self.execute(f"COMMENT ON {target} IS {self.literal(text)}")

    def _name(self, name):
        return exp.to_identifier(name, quoted=True).sql(self.dialect)

    def literal(self, cell):
        if isinstance(cell, datetime) and cell.tzinfo:
            moment = f"{cell.astimezone(UTC):%F %T}"
            return (
                f"TIMESTAMP '{moment} UTC'"
                if self.kind == "trino"
                else f"'{moment}{'+00:00' * (self.kind != 'mysql')}'"
            )
        if isinstance(cell, date):
            return f"{'TIMESTAMP' if isinstance(cell, datetime) else 'DATE'} '{cell}'"
        return f"{cell:.17e}" if isinstance(cell, float) else exp.convert(cell).sql(self.dialect)

    def _connect(self, address):
        account = {"host": address.host, "port": address.port, "user": address.user}
        if self.kind == "postgresql":
            return psycopg.connect(**account, password=address.password, dbname=address.database, autocommit=True)
        if self.kind == "mysql":
            return pymysql.connect(**account, password=address.password, database=address.database, autocommit=True)
        catalog, schema = address.database.split("/")
        return trino.dbapi.connect(**account, catalog=catalog, schema=schema)

    def _run(self, connection, statement):
        cursor = connection.cursor()
        cursor.execute(statement)
        return [tuple(row) for row in cursor.fetchall()] if cursor.description else []
