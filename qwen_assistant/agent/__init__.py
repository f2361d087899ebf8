"""Turns a question into tool calls, by a model or by the rules, and runs them."""
