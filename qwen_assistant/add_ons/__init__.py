"""The tools that a project adds: MCP servers, and Python files that are served as such."""
