"""The chat page, which every visitor has."""
