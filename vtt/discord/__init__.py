"""Posts a table's public rolls to a Discord webhook."""
