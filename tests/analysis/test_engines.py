from contextlib import closing

import pytest

from benchmarks.planted import TODAY
from qwen_assistant import AnalysisTool
from tests.analysis.conftest import analyse
from tests.support.projects import edit
from tests.support.servers import Scratch, on_servers

CALLS = [
    *(("change", name) for name in ("overlapping.amount", "linked.amount", "closed", "worse.rate", "stock.amount")),
    *(("change", name) for name in ("statuses.amount", "currencies.amount")),
    *(("anomalies", name) for name in ("odd_run.amount", "city_gap.amount", "gap.amount")),
    ("overview", "changed.amount"),
]


def without_sql(evidence):
    return [own | {"sql": None} for own in (*evidence["findings"], *evidence["derived"])]


@pytest.mark.slow
@pytest.mark.parametrize("kind", on_servers("postgresql", "mysql"))
def test_a_server_gives_the_same_findings_and_figures(kind, planted_folder, tool, tmp_path):
    for name in ("assistant.toml", "catalog.yaml"):
        (tmp_path / name).write_bytes((planted_folder / name).read_bytes())
    with closing(Scratch(kind)) as server:
        server.load(planted_folder / "data.duckdb")
        edit(tmp_path / "assistant.toml", 'path = "data.duckdb"', f'url = "{server.url}"\nrefresh_seconds = 3600')
        with closing(AnalysisTool(project=tmp_path, model="none", today=TODAY)) as own:
            for call in CALLS:
                assert without_sql(analyse(own, *call)) == without_sql(analyse(tool, *call)), call
