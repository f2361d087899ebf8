"""A stock qwen-agent program with this project's tools. Its own replies get no figure check."""

import os
import sys

from qwen_agent.agents import FnCallAgent

from qwen_assistant import RAGTool, SQLTool, WeatherTool


def main(question: str) -> None:
    llm = {
        "model": "qwen-plus",
        "model_type": "oai",
        "model_server": os.environ.get("QWEN_ASSISTANT_BASE_URL", "dashscope"),
        "api_key": os.environ[
            "QWEN_ASSISTANT_API_KEY" if "QWEN_ASSISTANT_BASE_URL" in os.environ else "DASHSCOPE_API_KEY"
        ],
    }
    tools = [tool(project="park", role="visitor") for tool in (SQLTool, WeatherTool, RAGTool)]
    *_, messages = FnCallAgent(llm=llm, function_list=tools).run([{"role": "user", "content": question}])
    print(messages[-1]["content"])


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))
