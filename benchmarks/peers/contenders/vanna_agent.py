"""Vanna's Agent with its own OpenAI service, SQL tool and DuckDB runner. It runs in an environment of its own."""

import asyncio
import time
from functools import partial

from vanna import Agent, AgentConfig, DataFrameComponent, DefaultSystemPromptBuilder, RichTextComponent, ToolRegistry
from vanna.core.user import RequestContext, User, UserResolver
from vanna.integrations.duckdb import DuckDBRunner
from vanna.integrations.local.agent_memory import DemoAgentMemory
from vanna.integrations.openai import OpenAILlmService
from vanna.tools import RunSqlTool

from benchmarks.peers.contenders.base import Ask, Contender, Outcome, Setup


class OneUser(UserResolver):
    async def resolve_user(self, request_context: RequestContext) -> User:
        return User(id="operator")


class Player(Contender):
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        # Threads cannot share an Agent: its runner has one DuckDB connection, and its memory an asyncio lock.
        self._seats: list[tuple[asyncio.AbstractEventLoop, Agent]] = []

    def askers(self, count: int) -> list[Ask]:
        self._fill_seats(count)
        return [partial(_ask_and_wait, loop, agent) for loop, agent in self._seats[:count]]

    def gathered(self, questions: list[str]) -> list[Outcome]:
        self._fill_seats(1)
        loop, agent = self._seats[0]

        async def timed(question: str, started: float) -> Outcome:
            outcome = await _ask(agent, question)
            outcome.seconds = time.perf_counter() - started
            return outcome

        async def burst() -> list[Outcome]:
            started = time.perf_counter()
            return await asyncio.gather(*(timed(question, started) for question in questions))

        return loop.run_until_complete(burst())

    def close(self) -> None:
        for loop, _ in self._seats:
            loop.close()

    def _fill_seats(self, count: int) -> None:
        while len(self._seats) < count:
            self._seats.append((asyncio.new_event_loop(), _new_agent(self._setup)))


def _new_agent(setup: Setup) -> Agent:
    tools = ToolRegistry()
    tools.register_local_tool(RunSqlTool(DuckDBRunner(setup.database, read_only=True)), access_groups=[])
    return Agent(
        llm_service=OpenAILlmService(model="scripted", api_key="unused", base_url=setup.model_url),
        tool_registry=tools,
        user_resolver=OneUser(),
        agent_memory=DemoAgentMemory(),
        config=AgentConfig(stream_responses=setup.vanna_streams),
        system_prompt_builder=DefaultSystemPromptBuilder(setup.system_prompt),
    )


def _ask_and_wait(loop: asyncio.AbstractEventLoop, agent: Agent, question: str) -> Outcome:
    return loop.run_until_complete(_ask(agent, question))


async def _ask(agent: Agent, question: str) -> Outcome:
    outcome = Outcome("", None)
    async for component in agent.send_message(RequestContext(), question):
        shown = component.rich_component
        if isinstance(shown, DataFrameComponent):
            outcome.result = shown.rows
        elif isinstance(shown, RichTextComponent):
            outcome.text = shown.content
    return outcome
