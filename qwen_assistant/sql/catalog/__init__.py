"""What the data means: the catalog, the stored values and the verified queries."""
