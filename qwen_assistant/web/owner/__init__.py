"""The pages that only the owner has."""
