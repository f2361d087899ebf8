"""Drafts a catalog for tables that stay on their server."""
