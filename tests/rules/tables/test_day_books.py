"""Questions on an invented boat yard's day book, which has two dates, several amounts and a name spelt two ways."""

import pytest

from qwen_assistant import QwenAssistant, create_project
from tests.support.laundry import TODAY, has_no_figure, planned_rows

_FILES = {
    "Charters": """Charter No,Date Out,Date Returned,Customer,Customer Type,Boat,Quay,Towing (£),Total Charge (£)
L1,2025-09-22,2025-09-23,Ann Lee,Club,Skiff,North,5,100
L2,2025-09-23,2025-09-27,Bo Chan,Club,Skiff,north,5,150
L3,2025-09-30,2025-10-06,Ann Lee,Club,Punt,South,0,200
L4,2025-10-07,,Cy Dunn,Private,Punt,South,9,30
L5,2025-10-09,2025-10-13,Cy Dunn,Private,Skiff,North,0,600
L6,2025-10-13,,Bo Chan,Club,Punt,South,0,10
""",
    "Boats": "Boat,Day Rate (£)\nSkiff,20\nPunt,35\n",
    "Orders": "Order No,Order Date,Signed Date\nR1,2025-09-01,2025-09-05\nR2,2025-09-10,2025-09-02\n",
}


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("yard")
    for name, text in _FILES.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    project = create_project(folder / "project", db=sorted(folder.glob("*.csv")))
    with QwenAssistant.open(project.folder, model="none", today=TODAY) as assistant:
        yield assistant


@pytest.mark.parametrize(
    ("turns", "rows"),
    [
        ("Which boat makes the most money?", [("Skiff", 850)]),
        ("Revenue by quay", [("North", 850), ("South", 240)]),
        ("How many different quays?", [(2,)]),
        ("Our top 1 club customer", [("Ann Lee", 300)]),
        ("Average days to return", [(3.75,)]),
        ("Average days to return for Bo Chan", [(4,)]),
        ("Which week had the lowest revenue?", [("2025-09-29", 200)]),
    ],
)
def test_it_is_answered(yard, turns, rows):
    conversation = None
    for question in turns.split(" / "):
        answer = yard.ask(question, conversation)
        conversation = answer.conversation_id
    assert planned_rows(answer) == rows


@pytest.mark.parametrize(
    "question",
    [
        *("How many charters are out?", "How many boats are still there?", "Average days to sign"),
        *("How many charters are still out?", "How much has Cy Dunn spent with us?", "Which quay took the least?"),
    ],
)
def test_a_doubtful_reading_gets_no_figure(yard, question):
    answer = yard.ask(question)
    assert has_no_figure(answer), answer.text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Our worst week", "week starting 29 September 2025"),
        ("Our worst week", "Left out as only part of a week: 13 October 2025"),
        ("Average days to return", "from date out to date returned is 3.75"),
        ("Total revenue", "is £1,090"),
        ("How many charters are there?", "The number of charters is 6"),
    ],
)
def test_the_wording_of_a_reply(yard, question, words):
    assert words in yard.ask(question).text
