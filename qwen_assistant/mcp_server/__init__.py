"""The assistant as an MCP server, for other agents."""
