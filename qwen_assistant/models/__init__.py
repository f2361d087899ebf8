"""Language models: what each can do, and how it is reached."""
