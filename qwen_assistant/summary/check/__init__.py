"""The check: each number, date, name and citation of a draft against the evidence."""
