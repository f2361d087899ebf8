"""Drill-down to the rows behind a total: which figures have some, the queries for them, and their listing."""
