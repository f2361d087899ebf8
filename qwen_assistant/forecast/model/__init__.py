"""The statistics behind `daily.py`. Here a day is its index, counted from the first day of the history."""
