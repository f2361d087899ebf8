"""The one gate for all SQL."""
