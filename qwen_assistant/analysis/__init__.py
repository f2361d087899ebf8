"""Searches a measure for where it changed and for odd days. See docs/analysis.md."""
