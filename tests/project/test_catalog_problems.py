"""A bad edit of the catalog is refused with a plain cause, in either language."""

import re
from contextlib import closing

import pytest

from qwen_assistant.errors import UsageError, one_line
from qwen_assistant.project.catalog_saving import read_catalog, read_catalog_text, save_catalog_text
from qwen_assistant.project.metric_check import metric_value
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import Metric
from tests.support.projects import TODAY

METRICS = {
    "sum(state": ("Check its brackets", "请检查括号"),
    "sum(state) / / 2": ("Check its brackets", "请检查括号"),
    "sum（state）": ("cannot have “（”", "不能用“（”"),
    "summ(state)": ("the function summ", "函数 summ"),
    "sum(nothing)": ("no column “nothing”. Its columns are: id, name", "没有“nothing”这一列"),
    "count(店名)": ("Write name for “店名”", "改成 name"),
    "state * 2": ("one figure over many rows", "汇总成一个数"),
    "sum(region)": ("region holds text", "region 存的是文字"),
    "sum(delete_ts)": ("holds dates", "存的是日期"),
    "sum(avg(state))": ("inside another", "套在另一个"),
    "sum(state) / id": ("such as sum(id)", "如 sum(id)"),
}


@pytest.fixture(scope="module")
def project(shop_folder):
    with closing(Project(shop_folder, "none", TODAY)) as opened:
        yield opened


def test_a_terminals_codes_are_in_no_message():
    message = "Col: 4.\n  sum\x1b[4m(\x1b[0m \x1b]8;;http://a\x07b\x1b]8;;\x1b\\ \x00\x9b1mse\x1b[1mcret"
    assert one_line(message, "secret") == "Col: 4. sum( b ***"


def test_a_bad_metric_has_a_plain_cause(project):
    metrics = {f"m{number}": Metric(table="stores", sql=sql) for number, sql in enumerate(METRICS)}
    with project.trying(read_catalog(project).model_copy(update={"metrics": metrics}), "owner") as database:
        for name, (english, chinese) in zip(metrics, METRICS.values(), strict=True):
            with pytest.raises(UsageError, match=re.escape(english)) as refusal:
                metric_value(name, database)
            told = refusal.value.in_plain_words("zh")
            assert chinese in told and told.isprintable() and not re.search("[a-z]+ [a-z]+ [a-z]+", told)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("names: [工资]", "name: [工资]", "不能有“tables.payroll.name”这个键"),
        ("  sales:", " sales:", "第 12 行附近"),
        ("measure: sum}", "measure: some}", "“tables.scans.columns.pages.measure”的值不对"),
        ("knowledge:", "metrics: {m: {table: sales}}\nknowledge:", "缺少“metrics.m.sql”"),
        ("      pages:", "      leaves:", "用到了“leaves”"),
        ("standing_filter: delete_ts IS NULL", "standing_filter: (delete_ts", "无法在数据上运行"),
    ],
)
def test_a_bad_file_has_a_plain_cause(project, old, new, cause):
    text = read_catalog_text(project)
    with pytest.raises(UsageError) as refusal:
        save_catalog_text(project, text.replace(old, new), based_on=text)
    assert cause in refusal.value.in_plain_words("zh") and str(refusal.value).isprintable()
