"""Drafts a catalog from a database's description and from queries on its rows."""
