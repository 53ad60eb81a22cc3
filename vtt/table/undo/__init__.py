"""Taking back what was done at a table."""
