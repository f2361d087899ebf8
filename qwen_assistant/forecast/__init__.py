"""Forecasts of a daily measure from its own history."""
