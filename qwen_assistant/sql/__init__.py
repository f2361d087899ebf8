"""Answering from tables: the catalog, the guard, and the ways from a question to SQL."""
