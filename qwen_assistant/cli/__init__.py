"""The command line: it shows the assistant's events and holds no logic of its own."""
