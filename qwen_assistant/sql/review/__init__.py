"""The review of a query: repair it, check it for wrong figures, and describe it to the user."""
