"""Answers from tables, documents and the weather, with every figure traced to its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qwen_assistant.agent.exported_tools import AnalysisTool, ChatTool, ForecastTool, RAGTool, SQLTool, WeatherTool
    from qwen_assistant.answer import Answer
    from qwen_assistant.assistant import QwenAssistant
    from qwen_assistant.errors import AssistantError, QueryRefused
    from qwen_assistant.forecast.daily import forecast_daily
    from qwen_assistant.language.periods import find_periods
    from qwen_assistant.project.creation import create_project
    from qwen_assistant.project.describing import describe_project

__all__ = [
    "AnalysisTool",
    "Answer",
    "AssistantError",
    "ChatTool",
    "ForecastTool",
    "QueryRefused",
    "QwenAssistant",
    "RAGTool",
    "SQLTool",
    "WeatherTool",
    "create_project",
    "describe_project",
    "find_periods",
    "forecast_daily",
]

# Imported on first use, so that `--help` does not wait for qwen-agent.
_MODULES = {
    "AnalysisTool": "agent.exported_tools",
    "Answer": "answer",
    "AssistantError": "errors",
    "ChatTool": "agent.exported_tools",
    "ForecastTool": "agent.exported_tools",
    "QueryRefused": "errors",
    "QwenAssistant": "assistant",
    "RAGTool": "agent.exported_tools",
    "SQLTool": "agent.exported_tools",
    "WeatherTool": "agent.exported_tools",
    "create_project": "project.creation",
    "describe_project": "project.describing",
    "find_periods": "language.periods",
    "forecast_daily": "forecast.daily",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
