"""The JSON API: the same writes and the same view of a room as the pages have, for programs."""
