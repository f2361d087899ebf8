"""Reads a question into a typed plan, and compiles the plan to SQL. No model takes part."""
