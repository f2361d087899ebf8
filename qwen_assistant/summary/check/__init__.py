"""Checks each number, date, name and citation of a model's draft against the evidence."""
