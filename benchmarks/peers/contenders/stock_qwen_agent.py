"""qwen-agent's own Assistant, with native tool calls and the least that an SQL tool can be."""

import json
import logging
from typing import Any, ClassVar

import duckdb
from qwen_agent.agents import Assistant
from qwen_agent.log import logger
from qwen_agent.tools import BaseTool

from benchmarks.peers.contenders.base import Ask, Contender, Outcome, Setup
from benchmarks.peers.script import PEER_TOOL


class RunSql(BaseTool):
    name = PEER_TOOL
    description = "Runs an SQL query and returns its rows."
    parameters: ClassVar = {"type": "object", "properties": {"sql": {"type": "string"}}, "required": ["sql"]}

    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        super().__init__()
        self._database = database

    def call(self, params: str, **_: Any) -> str:
        with self._database.cursor() as cursor:
            rows = cursor.execute(json.loads(params)["sql"]).fetchall()
            columns = [column[0] for column in cursor.description]
        return json.dumps({"columns": columns, "rows": rows}, ensure_ascii=False, default=str)


class Player(Contender):
    def __init__(self, setup: Setup) -> None:
        logger.setLevel(logging.WARNING)  # it prints a line for each call
        self._database = duckdb.connect(setup.database, read_only=True)
        model = {"model_type": "oai", "model": "scripted", "model_server": setup.model_url, "api_key": "unused"}
        self._agent = Assistant(
            llm=model | {"generate_cfg": {"use_raw_api": True}},
            function_list=[RunSql(self._database)],
            system_message=setup.system_prompt,
        )

    def askers(self, count: int) -> list[Ask]:
        return [self._ask] * count

    def close(self) -> None:
        self._database.close()

    def _ask(self, question: str) -> Outcome:
        messages = self._agent.run_nonstream([{"role": "user", "content": question}])
        return Outcome(messages[-1]["content"], [m["content"] for m in messages if m["role"] == "function"])
