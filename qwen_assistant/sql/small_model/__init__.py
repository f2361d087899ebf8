"""Queries from a model too weak to be trusted: code links the question, mends the draft, and vets it."""
