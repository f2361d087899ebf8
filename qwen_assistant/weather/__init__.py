"""The weather at the project's place: current, forecast, or the average for the time of year."""
