"""What is kept between questions, on SQLite or PostgreSQL, and the in-memory cache."""
