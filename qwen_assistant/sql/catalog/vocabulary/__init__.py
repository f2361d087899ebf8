"""Tokenizes a question, and links its words to a catalog's tables, columns, metrics and values."""
