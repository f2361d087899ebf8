"""Periods, numbers and words, in Chinese and English."""
