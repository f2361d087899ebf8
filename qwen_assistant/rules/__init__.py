"""Reads questions by rule, with no model. Frozen: fix a misreading by declining that kind of question."""
