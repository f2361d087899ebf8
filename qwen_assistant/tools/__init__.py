"""The qwen-agent tools that the agent calls."""
