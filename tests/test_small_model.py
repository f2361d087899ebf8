"""What becomes of a weak model's drafts. A `table_list` takes each question past the planner."""

from contextlib import closing

import duckdb
import pytest

from qwen_assistant import create_project
from qwen_assistant.answer import Failure, TableEvidence
from qwen_assistant.models.ledger import Ledger
from qwen_assistant.models.roster import Roster
from qwen_assistant.models.settings import ModelSettings
from qwen_assistant.project.project import Project
from qwen_assistant.sql.request import Request
from tests.support.model_server import KEY, Reply
from tests.support.projects import SECRETS, TODAY

_TABLES = """
CREATE TABLE garden (id INTEGER PRIMARY KEY, name VARCHAR, city VARCHAR, area INTEGER);
INSERT INTO garden VALUES (1, 'Ashgrove', 'Leeds', 30), (2, 'Birchwood', 'Leeds', 10), (3, 'Cedarhill', 'York', 80);
CREATE TABLE tree (id INTEGER PRIMARY KEY, garden_id INTEGER REFERENCES garden(id), species VARCHAR, height INTEGER);
INSERT INTO tree VALUES (1, 1, 'oak', 12), (2, 1, 'oak', 9), (3, 1, 'elm', 20), (4, 2, 'elm', 5), (5, NULL, 'ash', 7);
"""


@pytest.fixture(scope="module")
def gardens(tmp_path_factory, clean_environment):
    folder = tmp_path_factory.mktemp("gardens")
    with duckdb.connect(folder / "gardens.duckdb") as connection:
        connection.execute(_TABLES)
    with closing(Project(create_project(folder / "project", folder / "gardens.duckdb"), "none", TODAY)) as project:
        yield project.tables


@pytest.fixture
def ask(gardens, server):
    roster = Roster(ModelSettings(default="openai:smollm2", base_url=f"{server.url}/v1"), None, KEY)

    def answer(question, *drafts, tables=gardens, **options):
        if drafts:
            server.on(None, *drafts)
        language, listed = "en" if question.isascii() else "zh", list(tables.database.catalog.tables)
        request = Request(question=question, language=language, table_list=listed, **options)
        return tables.answer(request, roster, Ledger())

    yield answer
    roster.close()


@pytest.mark.parametrize(
    ("question", "draft", "rows"),
    [
        ("Names of gardens in York", "SELECT name FROM garden WHERE city = 'york'", [("Cedarhill",)]),
        ("Names of gardens in York", "SELECT name FROM garden WHERE area > 50", [("Cedarhill",)]),
        ("Names of gardens with an area above 30", "SELECT name FROM garden WHERE area >= 30", [("Cedarhill",)]),
        ("How many trees are in Leeds?", "SELECT COUNT(*) FROM tree WHERE city = 'Leeds'", [(4,)]),
        (
            "How many trees are in Leeds?",
            "SELECT COUNT(*) FROM tree t JOIN garden g ON t.id = g.id WHERE t.city = 'Leeds'",
            [(4,)],
        ),
        ("How many gardens have oak trees?", "SELECT COUNT(*) FROM garden, tree WHERE species = 'oak'", [(1,)]),
        (
            "Which garden has the most trees?",
            "SELECT name FROM garden JOIN tree ON id = garden_id GROUP BY id ORDER BY COUNT(*) LIMIT 1",
            [("Ashgrove", 3)],
        ),
        (
            "Name of the garden in Leeds with the largest area",
            "SELECT name FROM garden WHERE city = 'Leeds' AND area = (SELECT MAX(area) FROM garden)",
            [("Ashgrove", 30)],
        ),
        ("Names of gardens with no trees", "SELECT name FROM garden WHERE garden_id IS NULL", [("Cedarhill",)]),
        (
            "Names of gardens with no trees",
            "SELECT name FROM garden WHERE id NOT IN (SELECT garden_id FROM tree)",
            [("Cedarhill",)],
        ),
        (
            "面积高于平均面积的花园的名称",
            "SELECT name FROM garden WHERE area > AVG(area)",
            [("Cedarhill",)],
        ),
    ],
)
def test_a_draft_is_mended_in_code(ask, server, question, draft, rows):
    found = ask(question, draft)
    assert isinstance(found, TableEvidence), [step.details.get("error") for step in found.trace]
    assert [row[: len(rows[0])] for row in found.rows] == rows
    assert (found.method, found.is_uncertain, len(server.requests)) == ("generated", True, 1)
    assert "SQL" in found.notes[-1]


@pytest.mark.parametrize(
    ("question", "draft"),
    [
        ("How many gardens are in Leeds?", "SELECT COUNT(*) FROM garden WHERE city != 'Leeds'"),
        ("How many gardens are in Leeds?", "SELECT name FROM garden WHERE city = 'Leeds'"),
        ("How many gardens are not in Leeds?", "SELECT COUNT(*) FROM garden WHERE city = 'Leeds'"),
        ("Average height of trees", "SELECT SUM(height) FROM tree"),
        ("Average height of trees", "SELECT AVG(height) * 2 FROM tree"),
        ("Average height of trees", "SELECT 10.6"),
        (
            "Average height of trees for each species",
            "SELECT AVG(height) FROM tree GROUP BY garden_id LIMIT 1 OFFSET 1",
        ),
        ("Average area of gardens with elm trees", "SELECT AVG(area) FROM garden, tree WHERE species = 'elm'"),
        ("Names of gardens with no oak trees", "SELECT name FROM garden, tree WHERE species != 'oak'"),
        ("Names of gardens with an area above 20", "SELECT name FROM garden WHERE id > 20"),
        ("Names of gardens with an area above 20", "SELECT name FROM garden"),
        ("Names of gardens with an area above 900", "SELECT name FROM garden WHERE area > 900"),
        ("Names of gardens in Leeds or York", "SELECT name FROM garden WHERE city = 'York'"),
        ("Names of gardens with both oak and elm trees", "SELECT name FROM garden WHERE species IN ('oak', 'elm')"),
        ("Names of gardens", Reply(["SELECT name FROM garden"], finish_reason="length")),
        ("Names of gardens", "I am not sure."),
    ],
)
def test_a_draft_that_differs_from_the_question_gives_no_figure(ask, server, question, draft):
    found = ask(question, draft)
    if isinstance(found, TableEvidence):
        pytest.fail(found.sql)
    assert (found.status, len(server.requests)) == ("no_evidence", 2)


def test_the_second_draft_is_asked_for_with_advice(ask, server):
    found = ask("Average height of trees", "SELECT SUM(height) FROM tree", "SELECT AVG(height) FROM tree")
    assert found.rows == [(10.6,)]
    assert "Use AVG." in server.prompts[1]
    steps = [step.step for step in found.trace]
    assert steps == ["select_tables", "write", "mend", "error", "repair", "mend", "execute"]


def test_a_chinese_question_is_asked_in_english_with_only_its_own_columns(ask, server):
    ask("高度最低的树的物种是什么？", "SELECT species FROM tree ORDER BY height LIMIT 1")
    (prompt,) = server.prompts
    assert prompt.isascii()
    assert "Show species of tree with lowest height." in prompt
    assert "garden" not in prompt


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("What is the rent of each garden?", {}),
        ("每个花园的租金是多少？", {}),
        ("How many trees are in Atlantis?", {}),
        ("How many trees were felled?", {}),
        ("How many trees were there last month?", {}),
        ("What percentage of trees are oak?", {}),
        ("How many trees?", {"knowledge": "A tree is at least 8 high."}),
    ],
)
def test_what_the_data_lacks_or_no_check_covers_reaches_no_model(ask, server, question, options):
    assert isinstance(ask(question, **options), Failure)
    assert server.requests == []


def test_a_verb_between_two_tables_is_read_as_their_join_and_the_reply_says_so(ask):
    found = ask("Names of gardens that nurtured trees", "SELECT name FROM garden")
    assert sorted(found.rows) == [("Ashgrove",), ("Birchwood",)]
    assert any("nurtured" in note for note in found.notes)


def test_a_write_is_refused(ask):
    assert ask("Names of gardens", "DELETE FROM garden").status == "refused"


def test_a_word_that_the_catalog_lacks_is_named(shop, server):
    answer = shop(model="openai:smollm2").ask("每家书店的经理是谁？")
    assert (answer.status, answer.usage.model_calls) == ("no_evidence", 0)
    assert "“经理”" in answer.text


def test_periods_standing_filters_and_roles_hold(ask, server, shop_folder):
    summed = "SELECT SUM(amount) FROM sales WHERE day BETWEEN '2026-02-01' AND '2026-02-28'"
    with closing(Project(shop_folder, "none", TODAY, "clerk")) as project:
        found = ask("上个月north的收入", "SELECT SUM(amount) FROM sales", summed, tables=project.tables)
    assert (found.rows, len(server.requests)) == ([(120,)], 2)
    assert [secret for secret in SECRETS if secret in "".join(server.prompts)] == []
