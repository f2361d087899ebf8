"""Sends a message by email, or to the webhook of a group chat."""
