"""One file that holds a whole installation, and restores into SQLite or PostgreSQL."""
