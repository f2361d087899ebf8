"""The qwen-agent tools that the Assistant calls."""
