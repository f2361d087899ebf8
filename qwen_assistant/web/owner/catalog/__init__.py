"""The catalog's page, a file for each tab."""
