"""English questions on an invented kiln shop, whose names are abbreviated and whose keys are not declared."""

import sqlite3
from contextlib import closing

import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.laundry import has_no_figure, planned_rows

_TABLES = """
CREATE TABLE Claypotter (PotterID INTEGER PRIMARY KEY, Name TEXT, Town TEXT);
INSERT INTO Claypotter VALUES (1, 'Ada', 'Wells'), (2, 'Ben', 'Wells'), (3, 'Cy', 'Bath');
CREATE TABLE pots (pot_no INTEGER PRIMARY KEY, potter INT, glaze TEXT, state TEXT, aging_mths INT, Qty INT);
INSERT INTO pots VALUES (1, 1, 'Tin', 'on hold', 3, 10), (2, 1, 'Ash', 'fired', 14, 20), (3, 2, 'Tin', 'fired', 20, 30),
    (4, 3, 'Tin', 'fired', 2, 40), (5, 3, 'Salt', 'on hold', 6, 50);
"""


@pytest.fixture(scope="module")
def pottery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pottery")
    with closing(sqlite3.connect(folder / "source.db")) as source:
        source.executescript(_TABLES)
    project = create_project(folder / "project", db=folder / "source.db")
    with QwenAssistant.open(project.folder, model="none") as assistant:
        yield assistant


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("How many pots are on hold?", [(2,)]),
        ("How many pots does each glaze have?", [("Tin", 3), ("Ash", 1), ("Salt", 1)]),
        ("How many pots are from Wells?", [(3,)]),
        ("How many Tin or Ash pots have a quantity of more than 15?", [(3,)]),
    ],
)
def test_it_is_answered(pottery, question, rows):
    assert sorted(planned_rows(pottery.ask(question))) == sorted(rows)


@pytest.mark.parametrize(
    "question", ["Which glazes have no fired pot?", "Who glazed pot 4, and in which town are they?"]
)
def test_a_doubtful_reading_gets_no_figure(pottery, question):
    answer = pottery.ask(question)
    assert has_no_figure(answer), answer.text


def test_a_key_with_a_dot_in_its_name_still_joins(tmp_path):
    (tmp_path / "shops.csv").write_text("Shop No.,shop name\nS1,Elm\nS2,Oak\n")
    (tmp_path / "sales.csv").write_text("Shop No.,amount\nS1,5\nS1,6\nS2,7\n")
    with QwenAssistant.open(
        create_project(tmp_path / "p", db=sorted(tmp_path.glob("*.csv"))), model="none"
    ) as assistant:
        assert sorted(planned_rows(assistant.ask("total amount by shop name"))) == [("Elm", 11), ("Oak", 7)]


def test_a_column_named_like_a_word_for_counting_is_not_dropped_from_a_list(tmp_path):
    (tmp_path / "出库.csv").write_text("仓库,金额,数量\n东仓,5,2\n东仓,6,3\n西仓,7,4\n", encoding="utf-8")
    with QwenAssistant.open(create_project(tmp_path / "p", db=tmp_path / "出库.csv"), model="none") as assistant:
        assert sorted(planned_rows(assistant.ask("各仓库金额和数量"))) == [("东仓", 11, 5), ("西仓", 7, 4)]
