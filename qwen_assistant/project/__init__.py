"""A project: its settings, and the tables, documents, weather and models that they point to."""
