"""What other agents may call. Every tool works through one role's view of the project."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from qwen_assistant.answer.cells import to_json_value
from qwen_assistant.answer.tables import MAX_ANSWER_ROWS
from qwen_assistant.assistant import MAX_SEARCH_RESULTS, QwenAssistant
from qwen_assistant.errors import QueryRefused, QueryTooCostly
from qwen_assistant.files import ConfigSchema
from qwen_assistant.language.words import language_of
from qwen_assistant.project.project import Project
from qwen_assistant.store.conversations import is_reachable
from qwen_assistant.tools import analysis_tool

DEFAULT_ROWS = 100
# The rows go into another model's context.
MAX_ROW_CHARACTERS = 200_000


class AskArguments(ConfigSchema):
    question: str = Field(description="In Chinese or English.")
    conversation_id: str | None = Field(None, description="From an earlier result, to ask a follow-up.")
    careful: bool = Field(False, description="Have several writers and a judge settle it. Slower.")


class McpSqlArguments(ConfigSchema):
    query: str = Field(description="One SELECT, in the dialect that `catalog` gives.")
    max_rows: int = Field(DEFAULT_ROWS, ge=1, le=MAX_ANSWER_ROWS)


class SearchArguments(ConfigSchema):
    query: str
    k: int = Field(5, ge=1, le=MAX_SEARCH_RESULTS, description="How many passages.")


class McpAnalysisArguments(analysis_tool.AnalysisArguments):
    model_config = ConfigDict(extra="forbid")

    question: str = Field("", description="Only its language is read, for the labels and the notes.")


class CatalogArguments(ConfigSchema):
    table: str | None = Field(None, description="Only this table.")


@dataclass(frozen=True)
class McpServerTool:
    """A tool that this MCP server offers to other agents."""

    description: str
    arguments: type[BaseModel]
    run: Callable[[Project, Any], dict[str, Any]]


def _ask(project: Project, arguments: AskArguments) -> dict[str, Any]:
    conversation_id = arguments.conversation_id if is_reachable(arguments.conversation_id or "") else None
    result = QwenAssistant(project).ask(arguments.question, conversation_id, careful=arguments.careful).to_dict()
    for number, item in enumerate(result["evidence"]):
        if "rows" in item and len(rows := _fitting(item["rows"][:DEFAULT_ROWS])) < len(item["rows"]):
            item |= {"rows": rows, "is_limited": True, **_later_rows(result, number, len(rows))}
    return result


def _later_rows(answer: dict[str, Any], evidence: int, kept: int) -> dict[str, Any]:
    """The rows past those `kept` that a figure names, by their index, so that its link still leads somewhere."""
    # A sum over hundreds of cells comes last, or it would crowd out the rows that the reply quotes.
    figures = sorted(answer["figures"], key=lambda figure: len(figure["cells"]))
    named = (cell.get("row", 0) for figure in figures for cell in figure["cells"] if cell["evidence"] == evidence)
    indexes = list(dict.fromkeys(row for row in named if row >= max(kept, 1)))[:DEFAULT_ROWS]
    rows = _fitting([answer["evidence"][evidence]["rows"][index] for index in indexes])
    return {"later_rows": dict(zip(map(str, indexes), rows, strict=False))} if rows else {}


def _sql(project: Project, arguments: McpSqlArguments) -> dict[str, Any]:
    database = project.require_database()
    result = database.first_rows(database.parse(arguments.query), arguments.max_rows + 1)
    rows = _fitting(to_json_value(result.rows[: arguments.max_rows]))
    if result.rows and not rows:
        raise QueryTooCostly(f"One row has more than the limit of {MAX_ROW_CHARACTERS:,} characters.")
    is_limited = len(rows) < len(result.rows)
    notice = {"notice": f"These are only the first {len(rows):,} rows. Aggregate in SQL."} if is_limited else {}
    return {"columns": result.columns, "rows": rows, "row_count": len(rows), "is_limited": is_limited, **notice}


def _search(project: Project, arguments: SearchArguments) -> dict[str, Any]:
    return {"passages": [asdict(passage) for passage in QwenAssistant(project).search(arguments.query, arguments.k)]}


def _analysis(project: Project, arguments: McpAnalysisArguments) -> dict[str, Any]:
    request = arguments.request(project.today)
    return analysis_tool.analysis_for(request, project, language_of(arguments.question)).to_dict()


def _catalog(project: Project, arguments: CatalogArguments) -> dict[str, Any]:
    about = {"name": project.settings.name, "role": project.role, "today": project.today.isoformat()}
    documents = {"documents": project.library.titles if project.library else []}
    if (database := project.database) is None:
        return about | {"tables": {}} | documents
    parts = database.catalog.model_dump(mode="json", exclude_defaults=True, include={"tables", "metrics", "knowledge"})
    tables = parts.setdefault("tables", {})
    if arguments.table is not None:
        if arguments.table not in tables:
            raise QueryRefused(f"There is no such table. The tables are: {', '.join(tables)}.")
        parts["tables"] = {arguments.table: tables[arguments.table]}
    return about | {"dialect": database.dialect, "time_zone": project.settings.time_zone} | parts | documents


def _fitting(rows: list[Any]) -> list[Any]:
    size = 0
    for count, row in enumerate(rows):
        if (size := size + len(json.dumps(row, ensure_ascii=False))) > MAX_ROW_CHARACTERS:
            return rows[:count]
    return rows


TOOLS = {
    "ask": McpServerTool(
        "Answers a question from the business's tables and documents and the weather. The result has the reply's "
        "text, its status, the evidence, `figures` that link each number in the text to its cell or passage, "
        "and a conversation_id.",
        AskArguments,
        _ask,
    ),
    "sql": McpServerTool(
        f"Runs one read-only query on the tables that `catalog` lists. Returns at most max_rows rows ({DEFAULT_ROWS} "
        f"unless given, {MAX_ANSWER_ROWS:,} at most); is_limited says that there are more. Aggregates count every row.",
        McpSqlArguments,
        _sql,
    ),
    "search": McpServerTool(
        "The passages of the business's documents nearest to a query, best first, each with its source. They may "
        "not answer it.",
        SearchArguments,
        _search,
    ),
    "analysis": McpServerTool(
        f"{analysis_tool.BuiltInAnalysisTool.description} "
        "`findings` holds what stands out, the strongest first and each with "
        "its SQL, and is empty where nothing does. `derived` holds the totals and the parts of a change.",
        McpAnalysisArguments,
        _analysis,
    ),
    "catalog": McpServerTool(
        "The tables and columns that may be queried, with their meanings, the metrics, the SQL dialect, today's date "
        "and the documents' titles.",
        CatalogArguments,
        _catalog,
    ),
}
