"""Questions on an invented cold store, whose amounts are weights and distances."""

import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.laundry import has_no_figure, planned_rows

_SHIPMENTS = """出库单号,出库日期,货品,重量吨,厚度毫米,运费
K1,2026-02-03,带鱼,1.5,20.5,300
K2,2026-02-10,牛肉,2.5,30.5,500
K3,2026-02-17,带鱼,4.0,20.5,400
K4,2026-03-02,牛肉,2.0,40.5,900
"""


@pytest.fixture(scope="module")
def cold_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cold_store")
    (folder / "出库.csv").write_text(_SHIPMENTS, encoding="utf-8")
    project = create_project(folder / "project", db=folder / "出库.csv")
    with QwenAssistant.open(project.folder, model="none", today="2026-03-31") as assistant:
        yield assistant


@pytest.mark.parametrize(
    ("question", "figure"),
    [("上个月每吨运费多少", 150), ("上个月带鱼出库多少吨", 5.5), ("总重量是多少", 10), ("上个月出库多少单", 3)],
)
def test_it_is_answered(cold_store, question, figure):
    ((*_, last),) = planned_rows(cold_store.ask(question))
    assert last == figure


@pytest.mark.parametrize(
    "question", ["上个月每公斤运费多少", "平均一公斤运费多少", "每毫米运费多少", "上个月带鱼出库量"]
)
def test_a_doubtful_unit_gets_no_figure(cold_store, question):
    answer = cold_store.ask(question)
    assert has_no_figure(answer), answer.text


@pytest.mark.parametrize(
    ("table", "header", "question"),
    [
        ("货车", "货车名称,载重(公斤)", "载重超过1吨的货车有几辆"),
        ("vans", "name,payload_kg", "How many vans have a payload of more than 1 tonne?"),
    ],
)
def test_a_bound_is_converted_to_the_stored_unit(tmp_path, table, header, question):
    source = tmp_path / f"{table}.csv"
    source.write_text(f"{header}\nWren,800\nOtter,1200\n", encoding="utf-8")
    with QwenAssistant.open(create_project(tmp_path / "project", db=source).folder, model="none") as assistant:
        assert planned_rows(assistant.ask(question)) == [(1,)]


def test_a_count_of_records_is_not_called_a_quantity(cold_store):
    assert "出库记录数为 3" in cold_store.ask("上个月出库多少次").text
