"""Reads a question about the weather."""
