"""A stock qwen-agent Assistant with this project's tools. Its own replies get no figure check."""

import sys

from qwen_agent.agents import FnCallAgent

from qwen_assistant import RAGTool, SQLTool, WeatherTool


def main(question: str) -> None:
    tools = [tool(project="park", role="visitor") for tool in (SQLTool, WeatherTool, RAGTool)]
    agent = FnCallAgent(llm={"model": "qwen-plus", "model_type": "qwen_dashscope"}, function_list=tools)
    *_, messages = agent.run([{"role": "user", "content": question}])
    print(messages[-1]["content"])


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))
