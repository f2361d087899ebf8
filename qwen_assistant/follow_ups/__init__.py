"""What to ask next: stored calls, built from the query that ran and from the catalog, which need no model."""
