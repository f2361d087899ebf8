"""The weather by day and place: current, forecast, observed, or the average for the time of year."""
