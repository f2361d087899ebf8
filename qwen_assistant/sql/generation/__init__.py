"""SQL written by a model."""
