"""The assistant for many users at once, shared by the HTTP API and the app."""
