"""The briefing: what it holds, how it is written, and when it is sent. See docs/boards.md."""
