"""The commands and their flags. Each names the module of this package that runs it."""

import argparse
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn, Protocol

from qwen_assistant.errors import UsageError, one_line


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{one_line(message)} (see {self.prog} --help)")


class _AddCommand(Protocol):
    def __call__(self, name: str, module: str, summary: str, function: str = "") -> argparse.ArgumentParser: ...


def build_parser() -> argparse.ArgumentParser:
    parser = _ArgumentParser(
        prog="qwen-assistant", description="Ask your tables, documents and the weather, in Chinese or English."
    )
    parser.add_argument("--version", action="version", version=version("qwen-assistant"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    common = _common_flags()

    def command(name: str, module: str, summary: str, function: str = "") -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, parents=[common], help=summary, description=summary, allow_abbrev=False)
        subparser.set_defaults(module=module, function=function or name)
        return subparser

    for add in (_add_asking, _add_data, _add_batches, _add_serving, _add_administration):
        add(command)
    return parser


def _common_flags() -> _ArgumentParser:
    common = _ArgumentParser(add_help=False)
    common.add_argument("--project", metavar="P", help="a project's folder, or a sample's name (default: park)")
    common.add_argument("--role", metavar="R", help="whose view of the data to take")
    common.add_argument("--today", metavar="YYYY-MM-DD", help="the day that relative dates count from")
    common.add_argument("--model", metavar="M", help="none, local, local:REPO_OR_FILE, dashscope:NAME or openai:NAME")
    common.add_argument("--routing-mode", metavar="M", help="hybrid, llm_only, database_direct or chat_direct")
    common.add_argument("--json", action="store_true", help="print JSON")
    return common


def _add_asking(command: _AddCommand) -> None:
    ask = command("ask", "queries", "answer one question")
    ask.add_argument("question")
    ask.add_argument("--trace", action="store_true", help="show each step on the way to the query")
    for each in (ask, command("chat", "chat", "hold a conversation")):
        each.add_argument("--conversation", metavar="ID", help="go on with an earlier conversation")
        each.add_argument("--careful", action="store_true", help="have several writers and a judge settle the SQL")
    command("sql", "queries", "run a read-only query through the guard").add_argument("query")
    search = command("search", "queries", "show the passages nearest to a query")
    search.add_argument("query")
    search.add_argument("-k", type=int, default=5, help="how many (default: 5)")
    brief = command("brief", "brief", "write or send the briefing for the last day, week or month")
    brief.add_argument("--period", choices=["day", "week", "month"], help="the last whole one (default: day)")
    brief.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="a .html or .md file (default: print Markdown)"
    )
    brief.add_argument("--language", choices=["zh", "en"], help="of the page (default: that of the tables' names)")
    brief.add_argument("--send", action="store_true", help="send what each of [briefings] has not had yet")
    brief.add_argument("--to", metavar="NAME", action="append", default=[], help="with --send: only to this one")
    brief.add_argument("--again", action="store_true", help="with --send: even if it was sent before")


def _add_data(command: _AddCommand) -> None:
    init = command("init", "importing", "make a project from your tables and documents")
    init.add_argument("folder", metavar="DIR")
    init.add_argument("--db", metavar="SOURCE", action="append", default=[], help="a file, a folder or a database URL")
    init.add_argument("--country", metavar="CODE", help="whose holidays apply, as CN or US (default: the machine's)")
    init.add_argument("--time-zone", metavar="ZONE", help="such as Asia/Shanghai (default: the machine's)")
    init.add_argument("--docs", metavar="FOLDER", help="a folder of documents")
    _add_reading_options(init)
    importing = command("import", "importing", "add tables from files, or bring them up to date", "import_tables")
    importing.add_argument("files", metavar="FILE", nargs="*", help="with none, whatever has changed in earlier ones")
    _add_import_modes(importing)
    _add_reading_options(importing)
    remove = command("remove", "removing", "take a table or a document out of a project")
    remove.add_argument("name", metavar="NAME")
    undo = command("undo", "removing", "take back the last import or removal")
    for each in (importing, remove, undo):
        each.add_argument("--dry-run", action="store_true", help="say what it would do, and change nothing")
    for each in (remove, undo):
        each.add_argument("-y", "--yes", action="store_true", help="do not ask first")
    for each in (init, importing):
        each.add_argument("--describe", action="store_true", help="have a model draft descriptions, synonyms, metrics")
    command("index", "index", "bring the document index up to date")


def _add_import_modes(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a table that is there", "It is replaced, unless a period would be lost.")
    modes = group.add_mutually_exclusive_group()
    for mode, summary in {
        "update": "add new rows, and correct those with the same key or, with no key, the same days",
        "replace": "replace it, even where earlier periods are lost",
        "append": "add all the rows",
    }.items():
        modes.add_argument(f"--{mode}", dest="mode", action="store_const", const=mode, help=summary)
    group.add_argument("--key", metavar="COLUMN", action="append", default=[], help="identifies a row; may be repeated")
    group.add_argument("--match", metavar="NEW=OLD", action="append", default=[], help="a column that was renamed")
    group.add_argument("--drop-missing", action="store_true", help="update even days whose rows the file mostly lacks")
    group.add_argument("--allow-repeats", action="store_true", help="append rows that the table has already")


def _add_batches(command: _AddCommand) -> None:
    batch = command("batch", "batch", "answer a file of questions with SQL")
    batch.add_argument("questions", metavar="IN.json")
    batch.add_argument("-o", "--output", metavar="OUT.json", required=True, help="saved as items finish")
    batch.add_argument("--fresh", action="store_true", help="start again, and keep no entry of an earlier run")
    scoring = command("eval", "batch", "score answers against gold SQL")
    scoring.add_argument("cases", metavar="CASES", help="JSON Lines, or a JSON list")
    for each in (batch, scoring):
        each.add_argument("--schema", metavar="F", type=Path, help="tables to make, where there is no --project")
        each.add_argument("--knowledge", metavar="F", type=Path, help="Markdown that applies to every item")
        each.add_argument("--inserts", metavar="F", type=Path, help="test rows, loaded only into a scratch database")
        each.add_argument("--dialect", metavar="D", help="the SQL's dialect, such as starrocks, mysql or hive")
        each.add_argument("--concurrency", metavar="N", type=int, default=4, help="items at a time (default: 4)")


def _add_serving(command: _AddCommand) -> None:
    web = command("web", "web", "open the app in a browser")
    web.add_argument("--port", type=int, default=8501, help="the port to listen on (default: 8501)")
    serve = command("serve", "serve", "answer over HTTP")
    serve.add_argument("--port", type=int, default=8084, help="0 takes a free one (default: 8084)")
    for each in (web, serve):
        each.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
        each.add_argument("--auth", action="store_true", help="require an API key or a JWT")
    command("mcp", "mcp", "serve other agents over MCP, on standard input and output")


def _add_administration(command: _AddCommand) -> None:
    keys = command("keys", "administration", "make, list or revoke the API keys of `serve` and `web`")
    keys.add_argument("action", choices=["add", "list", "revoke"])
    keys.add_argument("name", metavar="USER_OR_ID", nargs="?", help="the user to add a key for, or the key to revoke")
    keys.add_argument("--admin", action="store_true", help="may read all feedback, and approve it")
    audit = command("audit", "administration", "show who ran which SQL through `serve`, `web` and `mcp`")
    audit.add_argument("--user", metavar="U", help="only this user's")
    audit.add_argument("--limit", metavar="N", type=int, default=20, help="the latest N (default: 20)")
    command("doctor", "doctor", "check the set-up, with a real two-step tool call")


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading files", "Needed only where a file leaves something open.")
    group.add_argument("--table", metavar="NAME", help="put all the rows in this table (default: the file's name)")
    group.add_argument("--sheet", metavar="NAME", help="read only this sheet")
    group.add_argument("--encoding", metavar="E", help="such as gb18030, big5 or cp1252")
    group.add_argument("--header-row", metavar="N", type=int, help="the row that names the columns; 0 for none")
    group.add_argument("--date-order", metavar="ORDER", help="dmy, mdy or ymd, for 03/04/2025")
    group.add_argument("--decimal", metavar="MARK", help=". or , for 1.234")
    group.add_argument("--missing", metavar="WORD", action="append", help="means no value, among numbers or dates")
    group.add_argument("--totals", metavar="WHAT", help="keep every row that looks like a total, or drop doubtful ones")
    group.add_argument("--blanks", metavar="WHAT", help="fill blank labels from the row above, or keep them blank")
    group.add_argument("--layout", metavar="WHAT", help="keep each sheet as one table with its own columns, or reshape")
