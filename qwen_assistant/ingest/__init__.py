"""Imports users' files and databases as tables, and drafts a catalog for them."""
