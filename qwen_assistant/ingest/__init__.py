"""Makes tables and a catalog from what users have."""
