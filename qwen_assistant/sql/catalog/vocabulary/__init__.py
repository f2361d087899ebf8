"""Reads a question in the words of one catalog."""
