"""The assistant for many users at once, whatever carries their requests."""
