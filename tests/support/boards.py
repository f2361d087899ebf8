"""The bookshop with a row a day for each store, for boards and briefings."""

import duckdb

from qwen_assistant.answer import PreparedToolCall
from qwen_assistant.boards.running import answer_to
from tests.support.projects import write_shop

# Store n takes about 100 n a day, and half as much again at weekends.
_DAILY = """
INSERT INTO sales
SELECT day, store, round(100 * store * (CASE WHEN isodow(day) > 5 THEN 1.5 ELSE 1 END) + hash(day, store) % 9), NULL
FROM (SELECT range::DATE AS day FROM range(?::DATE, ?::DATE + 1, INTERVAL 1 DAY)), range(1, 5) AS stores(store)
"""


def write_daily_shop(folder, last_day, more_settings=""):
    write_shop(folder, more_settings)
    change_tables(folder, "DELETE FROM sales")
    add_days(folder, "2025-10-01", last_day)
    return folder


def add_days(folder, first, last):
    change_tables(folder, _DAILY, first, last)


def change_tables(folder, sql, *values):
    """On a copy that then takes its place, as an import does, since an open project holds the file."""
    file, copy = folder / "shop.duckdb", folder / "copy.duckdb"
    copy.write_bytes(file.read_bytes())
    with duckdb.connect(copy) as connection:
        connection.execute(sql, values)
    copy.replace(file)


def answered(project, question, sql=None):
    """As `Answer.to_dict()`. With `sql`, as if a model had written that."""
    return answer_to(PreparedToolCall("sql_tool", question, {"sql": sql} if sql else {}), project).to_dict()


def pin(board, question, sql=None):
    number = board.pin(answered(board.project, question, sql), board.project.today)
    return next(own for own in board.pins() if own.id == number)
