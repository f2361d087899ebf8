"""Copies databases and files of tables into one DuckDB file."""
