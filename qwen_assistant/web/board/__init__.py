"""The board, and the button that pins an answer to it."""
