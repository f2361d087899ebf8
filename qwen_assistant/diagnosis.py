"""The checks behind `doctor` and the Status page. Each uses its part of the project for real."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Literal

from qwen_agent.llm.schema import FUNCTION, Message

from qwen_assistant.add_ons.faults import McpServerFault
from qwen_assistant.add_ons.server import ManagedMcpServer
from qwen_assistant.add_ons.settings import McpSettings
from qwen_assistant.agent.tool_calls import PickedToolCalls, ToolCallPicker
from qwen_assistant.errors import AssistantError, ModelError, UsageError
from qwen_assistant.files import waiting_file
from qwen_assistant.language.messages import say
from qwen_assistant.language.words import Language
from qwen_assistant.models.backend import ModelBackend, ModelFailure
from qwen_assistant.models.chat_model import ChatModel, ModelProfileChanged, conversation
from qwen_assistant.models.embeddings import embedder_named
from qwen_assistant.models.models_by_job import ModelJob, ModelsByJob
from qwen_assistant.models.server_backend import CustomServerBackend
from qwen_assistant.models.usage_tracker import QuestionUsageTracker
from qwen_assistant.project.project import Project
from qwen_assistant.project.store_manager import STORE_FILE
from qwen_assistant.prompts import render
from qwen_assistant.sql.engines.address import read_address
from qwen_assistant.tools.context import QuestionContext
from qwen_assistant.tools.mcp_tool import failure_of
from qwen_assistant.tools.weather_tool import BuiltInWeatherTool
from qwen_assistant.weather.lookup import WeatherLookup
from qwen_assistant.weather.report import HOW_TO_GO_LIVE, WeatherReporter
from qwen_assistant.weather.services.transport import NotInSubscription
from qwen_assistant.weather.settings import PlaceSettings

_QUESTION = "What is the weather today?"
# More than Ollama keeps by default.
_LONG_PROMPT_TOKENS = 4_500

State = Literal["ok", "limited", "failed"]


@dataclass(frozen=True)
class DiagnosticOutcome:
    """The result of one check, worded both for a terminal and for the app."""

    state: State
    # For a terminal: in English, and with the variable to look at.
    detail: str
    in_plain_words: Callable[[Language], str]


@dataclass(frozen=True)
class DiagnosticFinding:
    """One line of the report: a part of the project, its state and the detail."""

    part: str
    state: State
    detail: str


def services_in_use(project: Project) -> dict[str, list[str]]:
    """What each part is set to use. Calls none of them, and gives no secret."""
    settings = project.settings
    database, documents = settings.database, settings.documents
    models: dict[str, list[str]] = {job: _model_in_use(project, job) for job in project.models_by_job.choices}
    return models | {
        "embedding": [documents.embedding] * (documents.folder is not None and documents.embedding != "none"),
        "tables": [str(read_address(database.url)) if database.url else f"DuckDB: {database.path}"] if database else [],
        "documents": [documents.folder] if documents.folder else [],
        "weather": [service.name for service in project.weather.services],
        "added_tools": [*settings.mcp, *settings.add_ons],
        "store": [str(read_address(settings.store.url) if settings.store.url else project.own_folder / STORE_FILE)],
    }


def _model_in_use(project: Project, job: ModelJob) -> list[str]:
    choice, model = project.models_by_job.choices[job], project.models_by_job.model(job, QuestionUsageTracker())
    return [] if choice == "none" else [f"{choice}: {model.model}" if model and choice == "local" else choice]


def diagnose(project: Project, language: Language | None = None) -> Iterator[DiagnosticFinding]:
    """Runs every check. With a `language`, the details are worded for the app instead of a terminal."""
    checks: list[tuple[str, Callable[[Project], DiagnosticOutcome]]] = [("project", _project), ("tables", _tables)]
    checks += [("documents", _documents), ("store", _store), ("weather", _weather)]
    checks += [("added_tools", partial(_mcp_server, server=server)) for server in _servers_with_a_url(project)]
    checks += [("model", partial(_model, job=job)) for job in _one_job_each(project)]
    for part, check in checks:
        try:
            outcome = check(project)
        except AssistantError as error:
            outcome = DiagnosticOutcome("failed", str(error), error.in_plain_words)
        yield DiagnosticFinding(part, outcome.state, outcome.in_plain_words(language) if language else outcome.detail)


def _one_job_each(project: Project) -> list[ModelJob]:
    """One job for each distinct model. If the models cannot be set up, a single check will say why."""
    with suppress(UsageError):
        return list({choice: job for job, choice in project.models_by_job.choices.items()}.values())
    return ["picker"]


def _servers_with_a_url(project: Project) -> list[ManagedMcpServer]:
    servers = project.servers.of_role(project.role)
    return [server for server in servers if isinstance(server.settings, McpSettings) and server.settings.url]


def _mcp_server(_: Project, server: ManagedMcpServer) -> DiagnosticOutcome:
    try:
        server.connect()
    except McpServerFault as fault:
        return DiagnosticOutcome("failed", failure_of(server, fault, "en"), partial(failure_of, server, fault))
    return _outcome("ok", f"{server.name} answers", "mcp_server", name=server.name)


def _model(project: Project, job: ModelJob) -> DiagnosticOutcome:
    return try_model(project, project.models_by_job, job)


def _outcome(state: State, detail: str, key: str, **values: object) -> DiagnosticOutcome:
    return DiagnosticOutcome(state, detail, partial(say, f"check_{key}", **values))


def _project(project: Project) -> DiagnosticOutcome:
    name, role, today, zone = project.settings.name, project.role, project.today, project.settings.time_zone
    if waiting := waiting_file(project.own_folder):
        return _outcome("limited", say("check_change_waits", "en", file=waiting), "change_waits", file=waiting)
    detail = f"{name}; role {role}; today is {today} in {zone}"
    return _outcome("ok", detail, "project", name=name, role=role, today=today, zone=zone)


def _tables(project: Project) -> DiagnosticOutcome:
    tables = project.tables
    if tables is None:
        return _outcome("ok", "none set", "none_set")
    tables.verified.try_all(tables.database.first_rows)
    count, queries = len(tables.database.catalog.tables), len(tables.database.catalog.verified)
    return _outcome("ok", f"tables: {count}; verified queries run: {queries}", "tables", count=count, queries=queries)


def _documents(project: Project) -> DiagnosticOutcome:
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


def _store(project: Project) -> DiagnosticOutcome:
    store = project.storage.open()
    store.check()
    return DiagnosticOutcome("ok", store.name, lambda _: store.name)


def _weather(project: Project) -> DiagnosticOutcome:
    reporter, settings = project.weather, project.settings.weather
    if settings.place is None:
        return _outcome("ok", "no place set", "no_place")
    if not reporter.services:
        detail = f"{'averages only' if settings.averages else 'no service and no averages'}. {HOW_TO_GO_LIVE}"
        return _outcome("limited", detail, "averages_only" if settings.averages else "no_weather")
    return try_weather(project, reporter, settings.place)


def try_weather(project: Project, reporter: WeatherReporter, place: PlaceSettings) -> DiagnosticOutcome:
    """Tries each weather service by itself, since a question's fallback would hide one that fails."""
    spot = reporter.spot_of(place, "en")
    outcomes = []
    for service in reporter.services:
        lookup = WeatherLookup([service], project.settings.weather.timeout_seconds, "en")
        lookup.current(spot, project.today)
        has_past = lookup.days(spot, [project.today - timedelta(n) for n in service.trial_days_ago], project.today)
        detail = f"{service.name} answers, {'with' if has_past else 'but no'} past days."
        works = _outcome("ok", detail, "weather" if has_past else "weather_without_past", service=service.name)
        outcomes += [
            DiagnosticOutcome(
                "limited" if isinstance(error, NotInSubscription) else "failed", str(error), error.in_plain_words
            )
            for error in lookup.errors
        ] or [works]
    states = {outcome.state for outcome in outcomes}
    return DiagnosticOutcome(
        states.pop() if len(states) == 1 else "limited",
        " ".join(outcome.detail for outcome in outcomes),
        lambda language: " ".join(outcome.in_plain_words(language) for outcome in outcomes),
    )


def try_model(project: Project, models_by_job: ModelsByJob, job: ModelJob) -> DiagnosticOutcome:
    """Two steps: the model calls a tool, and then reads its result. Raises ModelError."""
    context = QuestionContext(project, _QUESTION, "en")
    model = models_by_job.model(job, context.usage_tracker)
    if model is None:
        if context.usage_tracker.last_failure:
            raise context.usage_tracker.last_failure
        return _outcome("limited", "none; verified queries, search and weather still answer", "no_model")
    called = _call_a_tool(model, context)
    _read_its_result(model, called)
    _try_a_long_prompt(model)
    usage = context.usage_tracker.usage
    spent = f"{usage.prompt_tokens + usage.completion_tokens} tokens"
    detail = f"{model.model} called a tool and read its result ({spent})"
    if not called.calls:
        detail = f"{model.model} answers, but made no usable tool call ({spent})"
        outcome = _outcome("limited", detail, "model_without_tools", name=model.model)
    elif model.profile.weak:
        outcome = _outcome("limited", f"{detail}, but is a small model", "small_model", name=model.model)
    else:
        outcome = _outcome("ok", detail, "model", name=model.model)
    notes = list(_notes_on(model.backend))
    return DiagnosticOutcome(
        "limited" if any(note.state == "limited" for note in notes) else outcome.state,
        " ".join([outcome.detail + "." * bool(notes), *(note.detail for note in notes)]),
        lambda language: " ".join(part.in_plain_words(language) for part in (outcome, *notes)),
    )


def _call_a_tool(model: ChatModel, context: QuestionContext) -> PickedToolCalls:
    tool, business = BuiltInWeatherTool(), context.project.settings.name
    while True:
        offer = ToolCallPicker(model, {tool.name: tool}, context)
        system = render("assistant_one_tool", business=business, tool=tool.name, tools=offer.in_words)
        with suppress(ModelProfileChanged):
            return offer.pick(conversation(system, _QUESTION), made_for=offer.profile)


def _read_its_result(model: ChatModel, called: PickedToolCalls) -> None:
    tool, observation = BuiltInWeatherTool(), json.dumps({"condition": "sunny"})
    messages = conversation("Answer in one sentence, from the tool's result.", _QUESTION)
    # Its own call goes back to it, since some servers refuse one that they did not sign.
    is_native = model.profile.tool_calls == "native" and bool(called.calls)
    if is_native:
        (call,) = called.replayed(called.calls[:1], {tool.name: tool}, messages)
        messages += [call, Message(FUNCTION, observation, name=tool.name, extra=call.extra)]
    else:
        messages[-1].content += f"\nThe tool's result: {observation}"
    options = {"max_tokens": 60, "made_for": model.profile}
    try:
        *_, reply = model.chat(messages, functions=[tool.function] * is_native, extra_generate_cfg=options)
    except ModelProfileChanged:
        return _read_its_result(model, called)
    if not reply[0].content and len(reply) == 1:
        raise ModelFailure(f"{model.model} gave no reply to a tool's result.", "no_reply")
    return None


def _try_a_long_prompt(model: ChatModel) -> None:
    """Provokes truncation in what may be an Ollama that does not report its context size, as behind a gateway."""
    backend = model.backend
    may_be_ollama = isinstance(backend, CustomServerBackend) and (backend.is_ollama or ":" in backend.name)
    if may_be_ollama and not backend.server_context and backend.wanted_context > _LONG_PROMPT_TOKENS:
        with suppress(ModelError):
            prompt = conversation("word " * _LONG_PROMPT_TOKENS, "Reply with one word.")
            model.completion(prompt, is_optional=True, max_tokens=5)


def _notes_on(backend: ModelBackend) -> Iterator[DiagnosticOutcome]:
    """The server's limitations that its replies have revealed, each with its remedy."""

    def note(state: State, key: str, **values: object) -> DiagnosticOutcome:
        return _outcome(state, say(f"check_{key}", "en", **values), key, **values)

    learned = backend.adaptations
    if learned.keeps_thinking:
        yield note("limited", "keeps_thinking")
    elif learned.accepted and not learned.leaves_room and isinstance(backend, CustomServerBackend):
        yield note("ok", "thinking_off")
    if names := learned.refused_parameters:
        yield note("ok", "refused_parameters", names=", ".join(names))
    if backend.refuses_tools:
        yield note("limited", "refuses_tools")
    if backend.server_context and backend.server_context < backend.wanted_context:
        yield note("limited", "small_context", context=f"{backend.server_context:,}", wanted=backend.wanted_context)
