"""qwen-agent tools. Importing this registers them as sql_tool, forecast_tool, weather_tool, rag_tool and chat_tool."""

from qwen_assistant.tools.chat_tool import ChatTool
from qwen_assistant.tools.forecast_tool import ForecastTool
from qwen_assistant.tools.rag_tool import RAGTool
from qwen_assistant.tools.sql_tool import SQLTool
from qwen_assistant.tools.weather_tool import WeatherTool

__all__ = ["ChatTool", "ForecastTool", "RAGTool", "SQLTool", "WeatherTool"]
