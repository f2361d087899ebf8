"""The statistics behind `daily.py`.

A day is its index, counted from the history's first day. An origin is a day from which a forecast is made.
"""
