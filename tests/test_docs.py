import re
import runpy
from pathlib import Path

from qwen_assistant import QwenAssistant
from qwen_assistant.sql.catalog import Catalog, Column, Table

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_python_example_runs(capsys):
    exec(examples("python.md", "python")[0])
    out = capsys.readouterr().out
    assert all(words in out for words in ("28 February 2026", "31 January 2026", "[(10,)]", "pets.md", "2026-04-12"))


def test_the_forecast_example_runs(capsys):
    exec(examples("forecast.md", "python")[0], {})
    assert [round(int(line.split()[1]), -2) for line in capsys.readouterr().out.splitlines()] == [1000, 2000]


def test_the_example_project_answers(tmp_path, monkeypatch):
    # With a time of day, which a date as the upper bound must not cut off.
    (tmp_path / "sales.csv").write_text("day,amount,delete_ts\n2026-03-30 10:00:00,42,\n")
    monkeypatch.chdir(tmp_path)
    exec(examples("projects.md", "python")[0])
    (tmp_path / "shop" / "catalog.yaml").write_text(examples("projects.md", "yaml")[0], encoding="utf-8")
    with QwenAssistant.open(tmp_path / "shop", model="none", today="2026-03-31") as assistant:
        assert assistant.ask("昨天的收入是多少").text == "2026年3月30日，收入为 42 元。"


def test_every_catalog_key_is_documented():
    page = (ROOT / "docs" / "projects.md").read_text(encoding="utf-8")
    keys = {*Catalog.model_fields, *Table.model_fields, *Column.model_fields} - {"tables", "type"}
    assert [key for key in keys if f"| `{key}` |" not in page.partition("## Catalog keys")[2]] == []


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "tools" / "README.md"]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_example_agent_gets_evidence_from_our_tool(server, capsys, monkeypatch, tmp_path):
    # A stock agent makes a workspace folder where it runs.
    monkeypatch.chdir(tmp_path)
    server.script('<tool_call>\n{"name": "rag_tool", "arguments": {"question": "宠物"}}\n</tool_call>', "No pets.")
    runpy.run_path(str(ROOT / "tools" / "own_agent.py"))["main"]("Are pets allowed?")
    assert "pets.md" in server.prompts[1]
    assert capsys.readouterr().out == "No pets.\n"
