"""Pinned answers, which run again with no model. See docs/boards.md."""
