"""Reads questions with no model. Frozen: a misreading is mended by passing that kind of question on."""
