"""Database engines, each locked down so that it holds even if the guard is wrong."""
