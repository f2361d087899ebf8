"""The weather services, and how they are reached."""
