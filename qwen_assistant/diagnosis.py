"""Tries each part of a project for real."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Literal

from qwen_agent.llm.schema import FUNCTION, Message

from qwen_assistant.agent.tool_calls import Offer
from qwen_assistant.errors import AssistantError, ModelError
from qwen_assistant.models.chat_model import conversation, function_call
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.models.ledger import Ledger
from qwen_assistant.models.roster import Job
from qwen_assistant.project.project import Project
from qwen_assistant.prompts import render
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.tools.context import Context
from qwen_assistant.tools.weather_tool import WeatherTool
from qwen_assistant.weather.lookup import Lookup
from qwen_assistant.weather.report import HOW_TO_GO_LIVE

_QUESTION = "What is the weather today?"

State = Literal["ok", "limited", "failed"]
Outcome = tuple[State, str]


@dataclass(frozen=True)
class Finding:
    part: str
    state: State
    detail: str


def services_in_use(project: Project) -> dict[str, list[str]]:
    """What each part is set to use. Calls none of them, and gives no secret."""
    settings = project.settings
    database, documents = settings.database, settings.documents
    models: dict[str, list[str]] = {job: _model_in_use(project, job) for job in project.roster.choices}
    return models | {
        "embedding": [documents.embedding] * (documents.folder is not None and documents.embedding != "none"),
        "tables": [str(read_address(database.url)) if database.url else f"DuckDB: {database.path}"] if database else [],
        "documents": [documents.folder] if documents.folder else [],
        "weather": [service.name for service in project.weather.services],
        "added_tools": [*settings.mcp, *settings.add_ons],
        "store": [project.storage.open().name],
    }


def _model_in_use(project: Project, job: Job) -> list[str]:
    choice, model = project.roster.choices[job], project.roster.model(job, Ledger())
    return [] if choice == "none" else [f"{choice}: {model.model}" if model and choice == "local" else choice]


def diagnose(project: Project) -> Iterator[Finding]:
    settings = project.settings
    yield Finding(
        "project", "ok", f"{settings.name}; role {project.role}; today is {project.today} in {settings.time_zone}"
    )
    checks = [("tables", _tables), ("documents", _documents), ("store", _store), ("weather", _weather)]
    one_job_each = {choice: job for job, choice in project.roster.choices.items()}
    checks += [("model", partial(_model, job=job)) for job in one_job_each.values()]
    for part, check in checks:
        try:
            yield Finding(part, *check(project))
        except AssistantError as error:
            yield Finding(part, "failed", str(error))


def _tables(project: Project) -> Outcome:
    tables = project.tables
    if tables is None:
        return "ok", "none set"
    tables.verified.try_all(tables.database.first_rows)
    catalog = tables.database.catalog
    return "ok", f"tables: {len(catalog.tables)}; verified queries run: {len(catalog.verified)}"


def _documents(project: Project) -> Outcome:
    library = project.library
    if library is None:
        return "ok", "none set"
    embedder = embedder_named(project.settings.documents.embedding, project.settings.models, project.keys.dashscope)
    if embedder:
        embedder.embed([_QUESTION])
    changes = library.update()
    return "ok" if changes.embedding and not changes.skipped else "limited", changes.summary


def _store(project: Project) -> Outcome:
    store = project.storage.open()
    store.check()
    return "ok", store.name


def _weather(project: Project) -> Outcome:
    """Each service by itself, since a question would pass over one that fails."""
    settings = project.settings.weather
    if settings.place is None:
        return "ok", "no place set"
    desk = project.weather
    if not desk.services:
        return "limited", f"{'averages only' if settings.averages else 'no service and no averages'}. {HOW_TO_GO_LIVE}"
    spot, yesterday = desk.spot_of(settings.place, "en"), project.today - timedelta(1)
    details: list[str] = []
    working = 0
    for service in desk.services:
        lookup = Lookup([service], settings.timeout_seconds, "en")
        lookup.current(spot, project.today)
        has_past = lookup.days(spot, [yesterday], project.today)
        working += not lookup.failures
        details += lookup.failures.values() or [
            f"{service.name} answers, {'with' if has_past else 'but no'} past days."
        ]
    return "ok" if working == len(desk.services) else "limited" if working else "failed", " ".join(details)


def _model(project: Project, job: Job) -> Outcome:
    """Two steps: the model calls a tool, and then reads its result."""
    context = Context(project, _QUESTION, "en")
    model = context.model(job)
    if model is None:
        if project.roster.choices[job] != "none":
            raise ModelError(context.ledger.problems[-1])
        return "limited", "none; verified queries, search and weather still answer"
    tool = WeatherTool()
    is_native = model.profile.tool_calls == "native"
    offer = Offer(model, {tool.name: tool}, context)
    system = render("assistant_one_tool", business=project.settings.name, tool=tool.name, tools=offer.in_words)
    called = offer.pick(conversation(system, _QUESTION))
    observation = json.dumps({"condition": "sunny"})
    messages = conversation("Answer in one sentence, from the tool's result.", _QUESTION)
    if is_native:
        call = function_call(tool.name, json.dumps({"question": _QUESTION}), "call_0")
        messages += [call, Message(FUNCTION, observation, name=tool.name, extra=call.extra)]
    else:
        messages[-1].content += f"\nThe tool's result: {observation}"
    *_, reply = model.chat(messages, functions=[tool.function] * is_native, extra_generate_cfg={"max_tokens": 60})
    if not reply[0].content and len(reply) == 1:
        raise ModelError(f"{model.model} gave no reply to a tool's result.")
    usage = context.ledger.usage
    spent = f"{usage.prompt_tokens + usage.completion_tokens} tokens"
    if not called.calls:
        return "limited", f"{model.model} answers, but made no usable tool call ({spent})"
    detail = f"{model.model} called a tool and read its result ({spent})"
    return ("limited", f"{detail}, but is a small model") if model.profile.weak else ("ok", detail)
