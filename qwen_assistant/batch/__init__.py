"""Files of questions: answering them, and scoring the answers."""
