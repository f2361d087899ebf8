"""What every query goes through beside the guard: mend, review, describe."""
