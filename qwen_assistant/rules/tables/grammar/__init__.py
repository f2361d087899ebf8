"""From tokens to clauses. Each pass takes the words that it can account for."""
