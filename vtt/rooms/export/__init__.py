"""A log as a file to keep, holding only what its reader may see."""
