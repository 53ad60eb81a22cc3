"""Where faces come from, and the notation for free rolls."""
