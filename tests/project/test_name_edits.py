"""A synonym is understood in questions, and changes no reply."""

from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant
from qwen_assistant.errors import UsageError
from qwen_assistant.project.catalog_saving import edit_catalog
from qwen_assistant.project.name_edits import DisplayNames, rename, rename_values, value_lines
from qwen_assistant.project.project import Project
from qwen_assistant.sql.catalog.entries import Column, Metric
from tests.support.projects import TODAY, edit

# With the words that the catalog had, and with the new ones.
QUESTIONS = {
    "Total pages": "Total leaves",
    "pages合计是多少": "页数合计是多少",
    "How many scans are there?": "How many copies are there?",
    "scans有多少": "扫描件有多少",
    "Revenue by region": "Takings by territory",
    "What is the spread?": "What is the gap?",
    "spread是多少": "差距是多少",
    "关闭的书店有多少": "歇业的书店有多少",
}


def test_a_synonym_changes_no_reply_in_either_language(new_shop):
    def add(entry, *words):
        naming = DisplayNames.of(entry.names, entry.synonyms)
        rename(entry, DisplayNames(naming.chinese, naming.english, [*naming.synonyms, *words]), {})

    def add_all(catalog):
        scans, stores = catalog.tables["scans"], catalog.tables["stores"]
        add(scans, "copies", "扫描件")
        add(scans.columns["pages"], "leaves", "页数")
        add(stores.columns.setdefault("region", Column()), "territory")
        add(catalog.tables["sales"].columns["amount"], "takings")
        add(catalog.metrics["spread"], "gap", "差距")
        rename_values(stores.columns["state"], value_lines(stores.columns["state"], False)[0], "2 = 歇业, shut")

    edit(new_shop / "catalog.yaml", "[关闭, closed]", "[关闭]")
    with closing(Project(new_shop, "none", TODAY)) as project:
        assistant = QwenAssistant(project)
        edit_catalog(project, lambda c: c.metrics.update(spread=Metric(table="sales", sql="max(amount) - min(amount)")))
        before = [assistant.ask(question) for question in QUESTIONS]
        edit_catalog(project, add_all)
        assert {answer.status for answer in before} == {"answered"}
        for questions in (QUESTIONS, QUESTIONS.values()):
            assert [assistant.ask(question).text for question in questions] == [answer.text for answer in before]
        shut = assistant.ask("How many stores are shut?")
        assert shut.to_dict()["evidence"][0]["rows"] == [[1]] and "shut" not in shut.text


def test_names_keep_their_places_and_a_removed_one_promotes_no_synonym():
    entry = Column(names=["revenue", "收入", "sales", "营收"])
    rename(entry, DisplayNames("收入", "revenue", ["takings", "sales", "营收"]), {})
    assert (entry.names, entry.synonyms) == (["revenue", "收入", "sales", "营收"], ["takings"])
    rename(entry, DisplayNames("", "sales", ["营收"]), {})
    assert (entry.names, entry.synonyms) == (["sales"], ["营收"])
    merged = Column(names=["sales"], synonyms=["营收", "sales"]).with_synonyms_merged()
    assert [merged.name_in(language, "stored") for language in ("zh", "en")] == ["stored", "sales"]


@pytest.mark.parametrize(
    ("naming", "cause"),
    [
        (DisplayNames("", "", ["Cost"]), "已经是 price 的叫法"),
        (DisplayNames("", "PRICE", []), "已经是 price 的叫法"),
        (DisplayNames("GMV", "", []), "没有汉字"),
        (DisplayNames("", "收入", []), "有汉字"),
        (DisplayNames("收入，营收", "", []), "几个名称"),
        (DisplayNames("", "", ["x" * 101]), "太长"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(naming, cause):
    with pytest.raises(UsageError) as refusal:
        rename(Column(), naming, {"price": Column(synonyms=["cost"])})
    assert cause in refusal.value.in_plain_words("zh")
