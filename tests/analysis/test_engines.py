import shutil
from contextlib import closing

import duckdb
import pytest
import yaml

from benchmarks.planted import TODAY
from qwen_assistant import AnalysisTool
from qwen_assistant.analysis import change
from tests.analysis.conftest import analyse
from tests.support.servers import Scratch, on_servers

TABLES = ("overlapping", "worse", "stock", "city_gap", "events")
CALLS = [
    ("change", "events.amount"),
    ("change", "worse.rate"),
    ("change", "stock.amount"),
    ("overview", "city_gap.amount"),
]


def result(tool, kind, measure):
    evidence = analyse(tool, kind, measure)
    return [own | {"sql": None} for own in (*evidence["findings"], *evidence["derived"])]


@pytest.mark.slow
@pytest.mark.parametrize("kind", on_servers("postgresql", "mysql"))
def test_a_server_gives_the_same_findings_and_figures(kind, planted_folder, tool, tmp_path, monkeypatch):
    entries = yaml.safe_load((planted_folder / "catalog.yaml").read_bytes())["tables"]
    (tmp_path / "catalog.yaml").write_text(yaml.safe_dump({"version": 2, "tables": {n: entries[n] for n in TABLES}}))
    with duckdb.connect(rows := shutil.copy(planted_folder / "data.duckdb", tmp_path)) as connection:
        for name in entries.keys() - set(TABLES):
            connection.execute(f'DROP TABLE "{name}"')
    with closing(Scratch(kind)) as server:
        server.load(rows)
        settings = f'version = 1\nname = "Drinks"\ncountry = "CN"\n[database]\nurl = "{server.url}"\n'
        (tmp_path / "assistant.toml").write_text(f"{settings}refresh_seconds = 3600\n")
        with closing(AnalysisTool(project=tmp_path, model="none", today=TODAY)) as own:
            for call in CALLS:
                assert result(own, *call) == result(tool, *call), call
            monkeypatch.setattr(change, "MAX_CELLS", 40)
            assert result(own, "change", "overlapping.amount") == result(tool, "change", "overlapping.amount")
