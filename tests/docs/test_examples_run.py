"""Runs the manual's Python and shell examples, among the files that they name. A hosted model is a stand-in."""

import json
import re
import runpy
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pandas as pd
import pytest

from benchmarks.games import scripted_sql
from qwen_assistant import QwenAssistant, create_project
from qwen_assistant.boards.board import PinBoard
from qwen_assistant.briefing.schedule import BriefingScheduler
from qwen_assistant.cli.arguments import build_parser
from qwen_assistant.cli.main import run
from qwen_assistant.project.clock import ProjectClock
from qwen_assistant.project.project import Project
from tests.support.commands import run_command
from tests.support.manual import ROOT, commands, examples, is_run
from tests.support.projects import TODAY
from tests.support.receivers import ChatServer
from tests.support.serving import ServedByCommand

pytestmark = pytest.mark.slow

SAMPLES = (None, "park", "highway")
# Among what the page's Python examples print.
PRINTED = {
    "python.md": ["28 February 2026", "31 January 2026", "[(10,)]", "pets.md", "2026-04-12"],
    "dates.md": ["2026-03-01 2026-03-31"],
    "projects.md": ["{'sales': 6}", "delete_ts IS NULL"],
}
# Each one's language, and the group chat that it sends to. Their examples run in order, in a test of their own.
TUTORIALS = {"tutorial.md": ("en", "slack"), "tutorial.zh-CN.md": ("zh", "wecom")}
SHELL_EXAMPLES = [e for e in examples("sh") if e.page.name not in TUTORIALS and any(map(is_run, commands(e.text)))]


def examples_on(name, language):
    return [example for example in examples(language) if example.page.name == name]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Holds the files that the examples take for the reader's own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QWEN_ASSISTANT_MODEL", "none")
    # With a time of day, which a date as the upper bound must not cut off.
    days = ["2026-01-05", "2026-02-03", "2026-02-10", "2026-02-17", "2026-02-24", "2026-03-30"]
    times, amounts = [f"{day} 10:00:00" for day in days], [7, 14, 21, 28, 35, 42]
    sales = pd.DataFrame({"day": times, "store_id": [1, 2, 3, 4, 1, 2], "revenue": amounts})
    sales.to_excel("sales.xlsx", index=False)
    sales.assign(day=[f"2026-04-0{n} 10:00:00" for n in range(1, 7)]).to_csv("april.csv", index=False)
    sales[1:5].assign(revenue=[14, 21, 28, 36]).to_csv("sales_2026-02.csv", index=False)
    Path("prices.csv").write_text("item,price\ntea,3\nrice,4\n")
    sales.set_axis(["日期", "门店编号", "销售额"], axis="columns").to_excel("销售.xlsx", index=False)
    pd.DataFrame({"day": times, "amount": amounts, "delete_ts": None}).to_csv("sales.csv", index=False)
    Path("stores.csv").write_text("store_id,store_name,region\n1,Quay,East\n2,Mill,East\n3,Dock,West\n4,Hill,West\n")
    Path("门店.csv").write_text("门店编号,门店名称\n1,江北店\n2,江南店\n3,湖东店\n4,湖西店\n", encoding="utf-8")
    stock = pd.DataFrame({"item": ["tea", "rice"], "pieces": [3, 4]})
    stock.to_csv("stock.csv", index=False)
    with closing(sqlite3.connect("stock.sqlite")) as connection:
        stock.to_sql("stock", connection, index=False)
    for folder in map(Path, ("handbook", "手册")):
        folder.mkdir()
        (folder / "fees.md").write_text("# Fees\n\nThe annual fee is 80 yuan.\n")
    (case,) = (json.loads(example.text) for example in examples_on("batch.md", "json") if '"after"' in example.text)
    Path("cases.jsonl").write_text(json.dumps(case))
    shutil.copytree(ROOT / "sample_db" / "batch", "sample_db/batch")


@pytest.mark.parametrize("name", sorted({example.page.name for example in examples("python")}))
def test_the_python_examples_run(name, readers_folder, capsys):
    names = {}
    for example in examples_on(name, "python"):
        exec(compile(example.text, str(example), "exec"), names)
    out = capsys.readouterr().out
    assert [words for words in PRINTED.get(name, ()) if words not in out] == [], out


def test_the_example_forecast_finds_the_week(capsys):
    exec(examples_on("forecast.md", "python")[0].text, {})
    assert [round(int(line.split()[1]), -2) for line in capsys.readouterr().out.splitlines()] == [1000, 2000]


def test_the_example_catalog_answers(readers_folder):
    folder = create_project("shop", db=["sales.csv"]).folder
    (folder / "catalog.yaml").write_text(examples_on("projects.md", "yaml")[0].text, encoding="utf-8")
    with QwenAssistant.open(folder, model="none", today=TODAY) as assistant:
        assert assistant.ask("昨天的收入是多少").text == "2026年3月30日，收入为 42 元。"


def test_the_example_agent_gets_evidence_from_our_tool(server, capsys, monkeypatch, tmp_path):
    # A stock agent makes a workspace folder where it runs.
    monkeypatch.chdir(tmp_path)
    server.script('<tool_call>\n{"name": "rag_tool", "arguments": {"question": "宠物"}}\n</tool_call>', "No pets.")
    runpy.run_path(str(ROOT / "tools" / "own_agent.py"))["main"]("Are pets allowed?")
    assert "pets.md" in server.prompts[1]
    assert capsys.readouterr().out == "No pets.\n"


class Shell(ExitStack):
    """Runs one example's commands in turn. A server keeps running, on a free port of loopback, until the end."""

    def __init__(self, capsys, started, has_curl):
        super().__init__()
        self._capsys, self._started, self._has_curl = capsys, started, has_curl
        self._server = None

    def run(self, command):
        program, *arguments = command.words
        if program == "curl":
            return self._curl(arguments)
        options = build_parser().parse_args(arguments)
        if options.project not in SAMPLES and not Path(options.project).exists():
            create_project(options.project, db=["sales.xlsx", "stores.csv"], docs="handbook")
        arguments += [] if options.today else ["--today", str(TODAY)]
        if options.command in ("serve", "chat", "mcp"):
            return self._start(arguments)
        assert run([*arguments, "--json"]) == 0, (str(command), self._capsys.readouterr())
        result = json.loads(self._capsys.readouterr().out)
        assert _is_a_success(options.command, result), (str(command), result)
        return None

    def _start(self, arguments):
        # A process is slow to start, and both READMEs give the same commands.
        if arguments in self._started and not self._has_curl:
            return
        self._started.append(arguments)
        if arguments[0] == "serve":
            server = ServedByCommand(*arguments[1:], "--host", "127.0.0.1", "--port", "0")
            self._server = self.enter_context(closing(server)).ready()
        else:
            finished = run_command(*arguments, input="")
            assert finished.returncode == 0, finished.stderr

    def _curl(self, arguments):
        if not shutil.which("curl"):
            pytest.skip("curl is not installed")
        arguments = [word.replace("http://127.0.0.1:8084", self._server.url) for word in arguments]
        assert [word for word in arguments if "://" in word and not word.startswith(self._server.url)] == []
        reply = subprocess.run(["curl", "--silent", "--fail", *arguments], capture_output=True, check=True, timeout=60)
        assert json.loads(reply.stdout)["data"].get("status", "answered") == "answered"


def _is_a_success(command, result):
    match command:
        case "ask":
            return result["status"] == "answered"
        case "search":
            return result["passages"]
        case "batch":
            return result["successes"] == result["items"]
        case "eval":
            return result["total"]["right"] == result["total"]["cases"]
    return True


@pytest.fixture(scope="module")
def started():
    return []


@pytest.mark.parametrize("example", SHELL_EXAMPLES, ids=str)
def test_the_shell_examples_run(example, batch_model, readers_folder, started, monkeypatch, capsys):
    items = json.loads(Path("sample_db/batch/questions.json").read_text(encoding="utf-8"))
    batch_model.replies = {item["question"]: scripted_sql(item) for item in items}
    case = json.loads(Path("cases.jsonl").read_text())
    batch_model.replies |= {case["after"]: case["sql"].replace("= 2", "= 1"), case["question"]: case["sql"]}
    monkeypatch.setenv("DASHSCOPE_API_KEY", "not-a-real-key")
    monkeypatch.setenv("DASHSCOPE_HTTP_BASE_URL", f"{batch_model.url}/api/v1")
    with Shell(capsys, started, has_curl="curl " in example.text) as shell:
        for command in filter(is_run, commands(example.text)):
            shell.run(command)


def follow_in_the_app(name, options):
    """Steps 5 and 6, through the calls behind the app's buttons. Returns the reply to "Why?", and the pin's title."""
    steps = (ROOT / "docs" / name).read_text(encoding="utf-8").partition("## 5.")[2].partition("## 7.")[0]
    total, *_, by_store = re.findall('(?:Ask |问|问一次)["“](.+?)["”]', steps)
    before, why, _ = re.findall(r"\*\*(.+?)\*\*", steps)
    with closing(Project(options.project, options.model, options.today)) as project:
        assistant = QwenAssistant(project)
        answer = assistant.ask(total)
        for label in (before, why):
            (offer,) = (offer for offer in answer.follow_ups if offer.label == label)
            answer = assistant.ask(offer.call.question, answer.conversation_id)
        PinBoard(project, None, True, TUTORIALS[name][0]).pin(assistant.ask(by_store).to_dict(), project.today)
    return answer.text, by_store


@pytest.mark.parametrize("name", TUTORIALS)
def test_the_tutorial_leads_to_a_briefing_every_week(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "sample_db" / "tutorial", "sample_db/tutorial")
    steps = [command.words[1:] for example in examples_on(name, "sh") for command in commands(example.text)]
    init, ask, _, update, app, brief, send, _ = steps
    asked, explained, variable, sent = (example.text for example in examples_on(name, "text"))

    def printed(arguments):
        assert run(arguments) == 0, capsys.readouterr()
        return capsys.readouterr().out

    printed(init)
    assert set(asked.splitlines()) <= set(printed(ask).splitlines())
    printed(update)
    options = build_parser().parse_args(app)
    why, pin = follow_in_the_app(name, options)
    assert explained.strip() in why
    printed(brief)
    assert pin in Path(brief[brief.index("-o") + 1]).read_text(encoding="utf-8")

    folder = Path(options.project)
    with (folder / "assistant.toml").open("a", encoding="utf-8") as settings:
        settings.write(examples_on(name, "toml")[0].text)
    with ChatServer() as chat:
        key = variable.partition("=")[0]
        (folder / ".env").write_text(f"{key}={chat.variables(TUTORIALS[name][1])[key]}\n")
        assert printed(send) == sent
        assert pin in "".join(chat.texts)
        chat.texts.clear()
        now = ProjectClock.now
        monkeypatch.setattr(ProjectClock, "now", lambda clock: now(clock).replace(hour=8, minute=30))
        BriefingScheduler(folder, options.today, False).one_round()
        assert chat.texts == []
        BriefingScheduler(folder, "2026-08-31", False).one_round()
        assert re.search("the data is stale|数据未更新", chat.texts[0])
