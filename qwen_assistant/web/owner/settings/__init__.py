"""The Settings page, a file for each tab."""
