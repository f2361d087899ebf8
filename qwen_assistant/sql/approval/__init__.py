"""Turns a question and its SQL into a verified query, with slots for its period so that it holds on later days."""
