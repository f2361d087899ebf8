"""The notebooks, run by a real kernel. Outputs are looked up by the id of their cell."""

import html
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.model_server import call, kind_of

FOLDER = Path(__file__).parents[2] / "notebooks"
TOUR, SPREADSHEET, TEXT_TO_SQL = "1_park_tour", "2_your_own_spreadsheet", "3_text_to_sql"
DEVIATION = """SELECT round(stddev_samp(total), 2) AS deviation FROM (
    SELECT sum(pay_sum) AS total FROM bss_business_day_data
    WHERE oper_date BETWEEN '2026-02-01' AND '2026-02-28' GROUP BY oper_date)"""


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


def executed(name):
    """Each cell's printed text and HTML."""
    notebook = NotebookClient(read(name), timeout=180).execute()
    return {cell.id: "".join(map(_shown, cell.outputs)) for cell in notebook.cells if cell.cell_type == "code"}


def _shown(output):
    if output.output_type == "stream":
        return output.text if output.name == "stdout" else ""
    return html.unescape(output.data.get("text/html") or output.data["text/plain"])


def rows(markup):
    return [row for line in markup.split("<tr")[1:] if (row := re.findall(r"<td[^>]*>(.*?)</td>", line, re.DOTALL))]


def has_chart(markup):
    return "<svg" in markup or "data:image/" in markup


def test_every_notebook_is_run_below_and_is_stored_without_outputs():
    assert sorted(file.stem for file in FOLDER.glob("*.ipynb")) == [TOUR, SPREADSHEET, TEXT_TO_SQL]
    for name in (TOUR, SPREADSHEET, TEXT_TO_SQL):
        assert [cell.id for cell in read(name).cells if cell.get("outputs")] == []


@pytest.mark.slow
def test_the_tour_shows_the_parks_own_figures(park, monkeypatch):
    # As on a user's machine. Were the notebook to fetch the embedding model, it would be refused and say so.
    with monkeypatch.context() as patch:
        patch.delenv("QWEN_ASSISTANT_EMBEDDING")
        shown = executed(TOUR)
    assert "embedding" not in "".join(shown.values()).lower()

    months = park.sql(
        "SELECT strftime(visit_date, '%Y-%m'), count(*) FROM visit_flow WHERE year(visit_date) = 2025 GROUP BY 1"
    ).rows
    assert rows(shown["monthly"]) == [[month, f"{count:,}"] for month, count in sorted(months)]
    assert rows(shown["frame"]) == [[month, str(n)] for month, n in sorted(months, key=lambda row: -row[1])[:3]]
    for cell, month in (("channels", "202602"), ("follow-up", "202601")):
        query = f"SELECT channel, sum(amount) FROM ticket_sales WHERE strftime(sale_date, '%Y%m') = '{month}'"
        channels = park.sql(f"{query} GROUP BY 1 ORDER BY 2 DESC").rows
        assert rows(shown[cell]) == [[channel, f"{amount:,.0f}"] for channel, amount in channels]
    assert all(has_chart(shown[cell]) for cell in ("monthly", "channels", "forecast"))
    assert "pets.md" in shown["pets"]
    assert len(rows(shown["forecast"])) == 7 and "80%" in shown["forecast"]
    assert all(words in shown["several"] for words in ("80% 区间", "平均", "food.md"))
    assert shown["unknown"].startswith("no_evidence")
    staff, visitor = shown["roles"].split("visitor:")
    assert "yuan" in staff and not re.search(r"\d", visitor)


@pytest.mark.slow
def test_the_spreadsheet_is_tidied_asked_and_taught_a_word():
    shown = executed(SPREADSHEET)
    assert "{'sales': 801}" in shown["project"] and "as totals" in shown["project"]
    assert len(rows(shown["compare"])) == 3 and all(ours == theirs for _, ours, theirs in rows(shown["compare"]))
    assert has_chart(shown["shops"]) and has_chart(shown["daily"]) and len(rows(shown["daily"])) == 7
    assert "contribution" in shown["before"].lower() and not re.search(r"\d", shown["before"])
    # A loaf brings in 4, a cake 3 and a croissant 1, and about as many of each are sold.
    assert [product for product, _ in rows(shown["after"])] == ["Sourdough", "Cheesecake", "Croissant"]


@pytest.mark.slow
def test_with_no_model_the_pipeline_says_that_it_has_none():
    shown = executed(TEXT_TO_SQL)
    assert shown["verified"].startswith("Method: verified") and rows(shown["verified"])[0][0] == "庐山服务区"
    assert shown["planned"].startswith("Method: planned") and "delete_ts IS NULL" in shown["planned"]
    assert shown["filter"] == "[(0,)]"
    assert shown["refused"].count("Refused:") == 3
    assert shown["generated"].startswith("No model is set") and rows(shown["generated"]) == []
    assert [row[1:] for row in rows(shown["cases"])] == [
        ["verified", "right"],
        ["planned", "right"],
        ["none", "passed_on"],
        ["none", "right"],
    ]


@pytest.mark.slow
def test_with_a_model_the_pipeline_shows_its_query_and_its_steps(server, highway, monkeypatch):
    def reply(request):
        question = request["messages"][-1]["content"]
        if "tools" in request:
            return call("sql_tool")
        if kind_of(request) != "write":
            return "I have nothing to add."
        return "CANNOT: no charging piles" if "charging" in question else DEVIATION

    server.on(None, reply)
    monkeypatch.setenv("QWEN_ASSISTANT_MODEL", "openai:scripted")
    shown = executed(TEXT_TO_SQL)
    ((deviation,),) = highway.sql(DEVIATION).rows
    assert shown["generated"].startswith("Method: generated") and f"{deviation:,.2f}" in shown["generated"]
    assert {"write", "execute", "group", "choose"} <= {line.split()[0] for line in shown["trace"].splitlines()}
    assert [row[1:] for row in rows(shown["cases"])][2:] == [["generated", "right"], ["none", "right"]]
