"""A client that leaves takes its query with it, on every engine."""

from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import duckdb
import psutil
import pytest

from tests.support.commands import has_ended, wait_for
from tests.support.servers import Scratch, on_servers
from tests.support.serving import ServedInThread, data_of, rows_of

SLOW, QUICK = "What is the grand checksum?", "What is the total weight?"
_SETTINGS = """
version = 1
name = "Parcels"

[database]
{location}
timeout_seconds = 600
"""
_CATALOG = f"""
version: 2
tables:
  parcels:
    columns:
      weight: {{measure: sum}}
verified:
  - questions: ["{SLOW}"]
    sql: >-
      SELECT sum(a.weight * b.weight % (c.weight + d.weight)) AS endless
      FROM parcels a, parcels b, parcels c, parcels d
"""
# The number or id of each query that is running in the test's own schema.
_RUNNING = {
    "postgresql": "SELECT pid, query FROM pg_stat_activity WHERE state = 'active' AND datname = '{}'",
    "mysql": "SELECT id, info FROM information_schema.processlist WHERE info IS NOT NULL AND db = '{}'",
    "trino": "SELECT query_id, query FROM system.runtime.queries WHERE state NOT IN ('FINISHED', 'FAILED')",
}
_KILL = {
    "postgresql": "SELECT pg_cancel_backend({})",
    "mysql": "KILL QUERY {}",
    "trino": "CALL system.runtime.kill_query('{}', 'The test is over.')",
}


def soon(condition):
    """Far sooner than the database's own deadline could be the cause."""
    return wait_for(condition, seconds=15)


class OnServer:
    def __init__(self, scratch):
        self._scratch = scratch

    def slow_queries(self):
        running = self._scratch.execute(_RUNNING[self._scratch.kind].format(self._scratch.name))
        # Other tests may have endless queries of their own on Trino, which does not list a query's schema.
        return [number for number, sql in running if "endless" in sql and "parcels" in sql]

    def is_gone(self, _):
        return not self.slow_queries()

    def clean_up(self):
        for number in self.slow_queries():
            self._scratch.execute(_KILL[self._scratch.kind].format(number))


class InWorker:
    def __init__(self, file):
        self._file = str(file.resolve())

    def slow_queries(self):
        workers = [child for child in psutil.Process().children(recursive=True) if self._has_the_file(child)]
        # Starting up takes processor time too, but the worker has answered a question by now.
        return [worker for worker in workers if worker.cpu_percent(0.2) > 20]

    def is_gone(self, worker):
        return has_ended(worker)

    def clean_up(self):
        for worker in self.slow_queries():
            worker.kill()

    def _has_the_file(self, process):
        try:
            return any(file.path == self._file for file in process.open_files())
        except psutil.Error:
            return False


@pytest.fixture(scope="module", params=["duckdb", *on_servers("postgresql", "mysql", "trino")])
def parcels(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parcels")
    file = folder / "parcels.duckdb"
    with duckdb.connect(file) as connection:
        connection.execute("CREATE TABLE parcels AS SELECT range::INTEGER + 1 AS weight FROM range(1000)")
    with ExitStack() as stack:
        location, engine = 'path = "parcels.duckdb"', InWorker(file)
        if request.param != "duckdb":
            scratch = stack.enter_context(closing(Scratch(request.param)))
            scratch.load(file)
            location, engine = f'url = "{scratch.url}"', OnServer(scratch)
        (folder / "assistant.toml").write_text(_SETTINGS.format(location=location), encoding="utf-8")
        (folder / "catalog.yaml").write_text(_CATALOG, encoding="utf-8")
        # With no cache, the question after the cancelled one has to reach the database.
        served = stack.enter_context(closing(ServedInThread(folder, cache_seconds=0)))
        # If the test fails, the query must not hold up the server's closing for ten minutes.
        stack.callback(engine.clean_up)
        yield SimpleNamespace(served=served, engine=engine)


@contextmanager
def streaming_and_leaving(client, question, **fields):
    with client.stream(question, **fields) as events:
        assert next(events)[0] == "step"
        yield


@pytest.mark.parametrize("asking", [ServedInThread.asking_and_leaving, streaming_and_leaving], ids=["whole", "stream"])
def test_a_client_that_leaves_ends_its_query(parcels, asking):
    served, engine, user = parcels.served, parcels.engine, asking.__name__
    first = served.ask(QUICK, user_id=user)
    assert engine.slow_queries() == []
    asker = {"user_id": user, "conversation_id": first["conversation_id"]}

    with asking(served, SLOW, **asker):
        query, *_ = soon(engine.slow_queries)
    soon(lambda: engine.is_gone(query))
    soon(lambda: served.metric("questions_under_way") == 0)

    audit = [(r.question, "endless" in r.sql, r.outcome) for r in served.service.store.audit.latest(10, user)]
    assert audit == [(QUICK, False, "ran"), (SLOW, True, "cancelled")]
    listed = data_of(served.get(f"user/{user}/conversations"))["conversations"]
    assert [(item["conversation_id"], item["message_count"]) for item in listed] == [(first["conversation_id"], 2)]
    following = served.ask(QUICK, **asker)
    assert (following["conversation_status"], rows_of(following)) == ("existing", [[500_500]])
