"""Reads a question about days to come."""
