"""Tries each part of a project for real."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Literal

from qwen_agent.llm.schema import FUNCTION, Message

from qwen_assistant.agent.tool_calls import Offer
from qwen_assistant.errors import AssistantError
from qwen_assistant.files import waiting_file
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.models.backend import ModelFailure
from qwen_assistant.models.chat_model import conversation, function_call
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.models.ledger import Ledger
from qwen_assistant.models.roster import Job, Roster
from qwen_assistant.project.project import Project
from qwen_assistant.project.storage import STORE_FILE
from qwen_assistant.prompts import render
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.tools.context import Context
from qwen_assistant.tools.weather_tool import WeatherTool
from qwen_assistant.weather.lookup import Lookup
from qwen_assistant.weather.report import HOW_TO_GO_LIVE, WeatherDesk
from qwen_assistant.weather.services.transport import NotInPlan
from qwen_assistant.weather.settings import Place

_QUESTION = "What is the weather today?"

State = Literal["ok", "limited", "failed"]


@dataclass(frozen=True)
class Outcome:
    state: State
    # For a terminal: in English, and with the variable to look at.
    detail: str
    in_plain_words: Callable[[Language], str]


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
        "store": [str(read_address(settings.store.url) if settings.store.url else project.own_folder / STORE_FILE)],
    }


def _model_in_use(project: Project, job: Job) -> list[str]:
    choice, model = project.roster.choices[job], project.roster.model(job, Ledger())
    return [] if choice == "none" else [f"{choice}: {model.model}" if model and choice == "local" else choice]


def diagnose(project: Project, language: Language | None = None) -> Iterator[Finding]:
    """With a `language`, the details are those for the app."""
    checks: list[tuple[str, Callable[[Project], Outcome]]] = [("project", _project), ("tables", _tables)]
    checks += [("documents", _documents), ("store", _store), ("weather", _weather)]
    roster = project.roster
    one_job_each = {choice: job for job, choice in roster.choices.items()}
    checks += [("model", partial(try_model, roster=roster, job=job)) for job in one_job_each.values()]
    for part, check in checks:
        try:
            outcome = check(project)
        except AssistantError as error:
            outcome = Outcome("failed", str(error), error.in_plain_words)
        yield Finding(part, outcome.state, outcome.in_plain_words(language) if language else outcome.detail)


def _outcome(state: State, detail: str, key: str, **values: object) -> Outcome:
    return Outcome(state, detail, partial(say, f"check_{key}", **values))


def _project(project: Project) -> Outcome:
    name, role, today, zone = project.settings.name, project.role, project.today, project.settings.time_zone
    if waiting := waiting_file(project.own_folder):
        return _outcome("limited", say("check_change_waits", "en", file=waiting), "change_waits", file=waiting)
    detail = f"{name}; role {role}; today is {today} in {zone}"
    return _outcome("ok", detail, "project", name=name, role=role, today=today, zone=zone)


def _tables(project: Project) -> Outcome:
    tables = project.tables
    if tables is None:
        return _outcome("ok", "none set", "none_set")
    tables.verified.try_all(tables.database.first_rows)
    count, queries = len(tables.database.catalog.tables), len(tables.database.catalog.verified)
    return _outcome("ok", f"tables: {count}; verified queries run: {queries}", "tables", count=count, queries=queries)


def _documents(project: Project) -> Outcome:
    library = project.library
    if library is None:
        return _outcome("ok", "none set", "none_set")
    embedder = embedder_named(project.settings.documents.embedding, project.settings.models, project.keys.dashscope)
    if embedder:
        embedder.embed([_QUESTION])
    changes = library.update()
    return _outcome(
        "ok" if changes.embedding and not changes.skipped else "limited",
        changes.summary,
        "documents" if changes.embedding else "documents_by_keywords",
        documents=changes.documents,
        passages=changes.passages,
        skipped=len(changes.skipped),
    )


def _store(project: Project) -> Outcome:
    store = project.storage.open()
    store.check()
    return Outcome("ok", store.name, lambda _: store.name)


def _weather(project: Project) -> Outcome:
    desk, settings = project.weather, project.settings.weather
    if settings.place is None:
        return _outcome("ok", "no place set", "no_place")
    if not desk.services:
        detail = f"{'averages only' if settings.averages else 'no service and no averages'}. {HOW_TO_GO_LIVE}"
        return _outcome("limited", detail, "averages_only" if settings.averages else "no_weather")
    return try_weather(project, desk, settings.place)


def try_weather(project: Project, desk: WeatherDesk, place: Place) -> Outcome:
    """Each service by itself, since a question would pass over one that fails."""
    spot = desk.spot_of(place, "en")
    outcomes = []
    for service in desk.services:
        lookup = Lookup([service], project.settings.weather.timeout_seconds, "en")
        lookup.current(spot, project.today)
        has_past = lookup.days(spot, [project.today - timedelta(n) for n in service.trial_days_ago], project.today)
        detail = f"{service.name} answers, {'with' if has_past else 'but no'} past days."
        works = _outcome("ok", detail, "weather" if has_past else "weather_without_past", service=service.name)
        outcomes += [
            Outcome("limited" if isinstance(error, NotInPlan) else "failed", str(error), error.in_plain_words)
            for error in lookup.errors
        ] or [works]
    states = {outcome.state for outcome in outcomes}
    return Outcome(
        states.pop() if len(states) == 1 else "limited",
        " ".join(outcome.detail for outcome in outcomes),
        lambda language: " ".join(outcome.in_plain_words(language) for outcome in outcomes),
    )


def try_model(project: Project, roster: Roster, job: Job) -> Outcome:
    """Two steps: the model calls a tool, and then reads its result. Raises ModelError."""
    context = Context(project, _QUESTION, "en")
    model = roster.model(job, context.ledger)
    if model is None:
        if context.ledger.last_failure:
            raise context.ledger.last_failure
        return _outcome("limited", "none; verified queries, search and weather still answer", "no_model")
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
        raise ModelFailure(f"{model.model} gave no reply to a tool's result.", "no_reply")
    usage = context.ledger.usage
    spent = f"{usage.prompt_tokens + usage.completion_tokens} tokens"
    if not called.calls:
        detail = f"{model.model} answers, but made no usable tool call ({spent})"
        return _outcome("limited", detail, "model_without_tools", name=model.model)
    detail = f"{model.model} called a tool and read its result ({spent})"
    if model.profile.weak:
        return _outcome("limited", f"{detail}, but is a small model", "small_model", name=model.model)
    return _outcome("ok", detail, "model", name=model.model)
