"""The Assistant that picks and calls tools."""
