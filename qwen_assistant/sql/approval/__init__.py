"""Makes a verified query of a question and the SQL that answered it on one day, so that it holds on every day."""
